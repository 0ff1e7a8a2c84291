"""Cybercore's events. `trick` is always a trick's name in its campaign."""

from rules.events import Event


class Overruled(Event):
    verdict: str


class Revealed(Event):
    """They are no longer Hidden."""

    who: str


class Pushed(Event):
    trick: str


class Kept(Event):
    """Play moved on while the attack waited for Push or Keep."""


class GripChanged(Event):
    trick: str | None
    """The trick that made it an Extra Action, with no fumble check."""


class ModifiersWaived(Event):
    trick: str
    sources: list[str]


class BaneDropped(Event):
    trick: str
    source: str | None


class BoonTraded(Event):
    trick: str
    sides: int
    sources: list[str]
    critical_from: int


class StayedHidden(Event):
    trick: str
    who: str


class SilenceBroken(Event):
    trick: str


class GritEroded(Event):
    trick: str
    most: int


class TrickUsed(Event):
    trick: str


class Aimed(TrickUsed):
    weapon: str


class Steadied(TrickUsed):
    pass


class FireModeSwitched(TrickUsed):
    weapon: str
    single: bool
    shots_left: int | None


class Sprayed(TrickUsed):
    who: str


class Concentrated(TrickUsed):
    target: str


class RangeCalled(TrickUsed):
    target: str


class Marked(TrickUsed):
    target: str


class ExtraAttack(TrickUsed):
    energy: int
    energy_left: int


class Ruled(Event):
    verdict: str
    by_gm: bool
