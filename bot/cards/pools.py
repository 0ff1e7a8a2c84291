"""The D6 game's card: how each pool was built, each die, and what came of it."""

from collections.abc import Iterator, Sequence

from bot.cards.card import Card, Colour, Field
from bot.cards.text import bold, escape
from bot.commands.d6.views import D6Result, Passage, RollView, successes
from rules.d6.pools import Die

_MARKS = {True: ("✅", Colour.GOOD), False: ("❌", Colour.BAD), None: ("🎲", Colour.PLAIN)}


def pools(result: D6Result) -> Card:
    first, *others = result.passages
    footer = " · ".join(result.footnotes)
    if not others:
        return Card(
            _title(first), list(_lines(first)), footer=footer, colour=_MARKS[first.good][1], narration=result.narration
        )
    fields = [Field(_title(passage), list(_lines(passage))) for passage in result.passages]
    return Card(
        narration=result.narration, fields=fields, footer=footer, colour=_MARKS[any(p.good for p in result.passages)][1]
    )


def _title(passage: Passage) -> str:
    return f"{_MARKS[passage.good][0]} {escape(passage.title)}"


def _lines(passage: Passage) -> Iterator[str]:
    for step in passage.steps:
        yield _roll(step) if isinstance(step, RollView) else f"→ {escape(step)}"
    yield from (f"*{escape(reminder)}*" for reminder in passage.reminders)


def _roll(roll: RollView) -> str:
    if (rolled := roll.working) is None:
        return f"{bold(roll.label)}: {successes(roll.successes)}"
    groups = [
        rolled.wild and f"wild {_faces(rolled.wild, '›')}",
        _faces(rolled.plain, " "),
        rolled.pip and f"pip {_faces(rolled.pip, '')}",
    ]
    dice = " · ".join(group for group in groups if isinstance(group, str) and group) or "no dice"
    return f"{bold(roll.label)}: {escape(str(rolled.pool))}\n🎲 {dice} = {bold(successes(roll.successes))}"


def _faces(dice: Sequence[Die], separator: str) -> str:
    return separator.join(f"__{bold(die.face)}__" if die.success else str(die.face) for die in dice)
