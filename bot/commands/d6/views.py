"""D6 rolls as someone may see them. A hidden pool is left out here, so no card can print it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.commands.common.attacks import dice_notes
from bot.commands.d6 import D6Context
from bot.engine.messages import Button, Result
from bot.engine.summary import Rolled as Luck
from rules.d6 import Character, Npc
from rules.d6.fighters import WOUNDS
from rules.d6.pools import Rolled
from rules.d6.wounds import Wound
from rules.wording import count

MEAN_FACE = 3.5


class RollView(NamedTuple):
    label: str
    successes: int
    working: Rolled | None
    """The pool and its dice, or None where even their number would give a hidden pool away."""


class Passage(NamedTuple):
    title: str
    good: bool | None
    steps: Sequence[RollView | str]
    reminders: Sequence[str] = ()


@dataclass(frozen=True)
class D6Result(Result):
    passages: Sequence[Passage]
    narration: str | None = None
    footnotes: Sequence[str] = ()


def successes(number: int) -> str:
    return count(number, "success", "successes")


class Viewer(NamedTuple):
    ctx: D6Context
    everything: bool

    def sees(self, who: Character | Npc) -> bool:
        return self.everything or not self.ctx.conceals(who)

    def roll(self, who: Character | Npc, what: str, rolled: Rolled) -> RollView:
        return RollView(f"{who.name}'s {what}", rolled.successes, rolled if self.sees(who) else None)

    def wound(self, who: Character | Npc, wound: Wound) -> list[RollView | str]:
        if wound.after == wound.before:
            return ["No wound."]
        worsened = ", one level over the last wound" if wound.after > wound.margin else ""
        steps: list[RollView | str] = [
            f"Margin {wound.margin}{worsened}: wound level {wound.after}, {WOUNDS[wound.after]}."
        ]
        if wound.stubbornness and self.sees(who):
            ignored = wound.levels_ignored
            outcome = f"the penalty is that of level {wound.after - ignored}" if ignored else "the full penalty applies"
            steps += [
                self.roll(who, "Stubbornness", wound.stubbornness),
                f"Against Difficulty {wound.after}: {outcome}.",
            ]
        return steps


Draw = Callable[[Viewer], D6Result]


def both_views(
    ctx: D6Context, draw: Draw, notes: Sequence[str], controls: Sequence[Button] = ()
) -> tuple[D6Result, D6Result]:
    """As players see it, and as a GM does."""
    shown, full = (replace(draw(Viewer(ctx, all_)), narration=ctx.narration, footnotes=notes) for all_ in (False, True))
    hidden = any(
        isinstance(step, RollView) and not step.working for passage in shown.passages for step in passage.steps
    )
    # Discord shows anyone the options of a public answer, and faces typed for a hidden pool tell its size.
    ctx.outbox.secret |= hidden and ctx.is_gm and "dice" in ctx.request.options
    return replace(shown, controls=controls), full


def tell(ctx: D6Context, about: Character | Npc, draw: Draw) -> None:
    shown, full = both_views(ctx, draw, dice_notes(ctx.dice))
    ctx.announce_about(about, shown, full if ctx.is_gm else None)


def record(ctx: D6Context, who: Character | Npc, rolls: Sequence[Rolled | None], counts: dict[str, int]) -> None:
    """The facts for the recap."""
    faces = [die.face for rolled in rolls if rolled for die in rolled.dice]
    if faces:
        luck = Luck(
            who=who.id, dice=len(faces), total=sum(faces), expected=MEAN_FACE * len(faces), typed=ctx.dice.any_typed
        )
        ctx.summary.rolls.append(luck)
    ctx.summary.tally(who.id, counts)
