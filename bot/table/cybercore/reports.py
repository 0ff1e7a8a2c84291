"""From strikes to their card, and to the facts that the journal keeps."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.table.attacks import again_button
from bot.table.cybercore import CyberAct, views
from bot.table.cybercore.views import AttackResult
from bot.table.events import Familiarized, Rolled, Tally
from bot.table.results import Button
from rules.cybercore import Strike
from rules.cybercore.plan import Waiting
from rules.cybercore.rolling import EXPECTED_NATURAL

STRIKES_ON_A_CARD = 6


class Origin(NamedTuple):
    """The action that rolled an attack, which may be an earlier one than the action that reports it."""

    interaction: int
    narration: str | None
    typed: bool


def slot(waiting: int) -> str:
    return f"waiting {waiting}"


def decisions(waiting: Waiting) -> list[Button]:
    return [
        Button("Hit", "ruling", (waiting.id, "hit"), "success"),
        Button("Miss", "ruling", (waiting.id, "miss"), "danger"),
    ]


def report(act: CyberAct, strikes: Sequence[Strike], origin: Origin, spent: Sequence[Button] = ()) -> None:
    for strike in strikes:
        _record_outcome(act, strike)
        if strike.waiting:
            strike.waiting.reference = origin.interaction
    footnotes = _footnotes(act, strikes[-1], typed=origin.typed)
    for start in range(0, len(strikes), STRIKES_ON_A_CARD):
        some = strikes[start : start + STRIKES_ON_A_CARD]
        full = _result(act, some, origin, footnotes, everything=True) if act.is_gm else None
        act.announce(card(act, some, origin, footnotes, spent), full)


def card(
    act: CyberAct, strikes: Sequence[Strike], origin: Origin, footnotes: list[str], spent: Sequence[Button] = ()
) -> AttackResult:
    shown = _result(act, strikes, origin, footnotes, everything=False)
    if waiting := strikes[0].waiting:
        return replace(shown, controls=[*decisions(waiting), *spent], slot=slot(waiting.id))
    return replace(shown, controls=[again_button(origin.interaction), *spent])


def _result(
    act: CyberAct, strikes: Sequence[Strike], origin: Origin, footnotes: list[str], *, everything: bool
) -> AttackResult:
    seen = [views.view(act, strike, everything=everything) for strike in strikes]
    line = views.sentence(seen[0]) if len(seen) == 1 else views.summary(seen)
    return AttackResult(line, seen, origin.narration, footnotes)


def _footnotes(act: CyberAct, strike: Strike, *, typed: bool) -> list[str]:
    notes = []
    if strike.plan.weapon is not None and (weapon := act.world.weapons.get(strike.plan.weapon)):
        if weapon.spends_shots:
            notes.append(f"{weapon.shots_left}/{weapon.shots} shots")
        notes += map(str, weapon.properties)
    return notes + act.dice_notes(typed=typed)


def record_rolls(act: CyberAct, strikes: Sequence[Strike]) -> None:
    for strike in strikes:
        who, expected = strike.plan.attacker, EXPECTED_NATURAL[strike.plan.edge]
        act.event.facts += [
            Rolled(who=who, dice=1, total=strike.roll.natural, expected=expected, typed=act.dice.any_typed),
            Tally(who=who, counts={"attacks": 1}),
        ]


def _record_outcome(act: CyberAct, strike: Strike) -> None:
    if strike.verdict in (None, "miss"):
        return
    who, weapon, gain = strike.plan.attacker, strike.plan.weapon, strike.gain
    downed = strike.damage is not None and strike.damage.downed
    counts = {"hits": 1, "crits": strike.verdict == "critical", "dealt": strike.hits, "knock-outs": downed}
    act.event.facts.append(Tally(who=who, counts={name: int(n) for name, n in counts.items() if n}))
    if weapon is not None and gain and gain.after > gain.before:
        name = act.world.weapons[weapon].name
        act.event.facts.append(Familiarized(who=who, weapon=weapon, name=name, **gain._asdict()))
