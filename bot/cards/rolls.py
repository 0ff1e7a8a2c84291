"""A free roll's dice. A big roll shortens them, and keeps its totals."""

from bot.cards.card import Card
from bot.cards.text import bold
from bot.commands.common.rolls import Revealed, RollResult
from rules.dice import Thrown

FACES_ON_A_CARD = 120


def roll(result: RollResult) -> Card:
    dice = result.roll.dice
    return Card(lines=[_throw(thrown, FACES_ON_A_CARD // len(dice)) for thrown in dice])


def _throw(thrown: Thrown, most: int) -> str:
    faces = [f"~~{face}~~" if index in thrown.dropped else str(face) for index, face in enumerate(thrown.faces[:most])]
    more = f" and {len(thrown.faces) - most:,} more" if len(thrown.faces) > most else ""
    return f"🎲 {thrown.text}: {' '.join(faces)}{more} = {bold(thrown.total)}"


def revealed(result: Revealed) -> Card:
    line, dice = result.markdown
    return Card(lines=[dice] if dice else [], content=f"<@{result.roller}> reveals a secret roll. {line}")
