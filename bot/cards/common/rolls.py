"""A free roll. A big one shortens its dice, and keeps its totals."""

from bot.cards import Message, card, kit
from bot.cards.text import bold
from bot.commands.common.rolls import FreeRoll, RollRevealed
from rules.dice import Thrown

FACES_ON_A_CARD = 120


@card
def _roll(result: FreeRoll) -> Message:
    roll = result.roll
    line = f"{roll.comment}{': ' * bool(roll.comment)}{roll.expression} = {roll.total}"
    throws = [_throw(thrown, FACES_ON_A_CARD // len(roll.dice)) for thrown in roll.dice]
    return Message(line, kit.verdict("🎲", f"{roll.total:,}"), throws)


def _throw(thrown: Thrown, most: int) -> str:
    faces = [f"~~{face}~~" if index in thrown.dropped else str(face) for index, face in enumerate(thrown.faces[:most])]
    more = f" and {len(thrown.faces) - most:,} more" if len(thrown.faces) > most else ""
    return f"{thrown.text}: {' '.join(faces)}{more}" + f" = {bold(thrown.total)}" * (len(thrown.faces) > 1)


@card
def _revealed(result: RollRevealed) -> Message:
    line, title, dice = result.markdown
    content = f"<@{result.roller}> reveals a secret roll. {line}"
    return Message("A secret roll is revealed.", title, [dice] if dice else [], content=content)
