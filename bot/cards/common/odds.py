"""The card of `/odds` in either game."""

from collections.abc import Iterable, Mapping
from fractions import Fraction

from bot.cards import Message, notice
from bot.cards.layout import AnyRow
from bot.engine.messages import Upload


def with_a_curve(
    line: str, title: str, rows: Iterable[AnyRow], chances: Mapping[int, Fraction], marked: int | None, axis: str
) -> Message:
    from bot.cards.pictures.curve import curve

    message, picture = notice(line, rows, title), Upload("odds.png", curve(chances, marked, axis))
    message.files, message.image = [picture], picture.name
    return message
