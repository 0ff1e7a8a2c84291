"""A message's content, before it is fitted to Discord."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from bot.engine.messages import Button, Menu, Upload


class Colour(IntEnum):
    PLAIN = 0x5865F2
    GOOD = 0x3BA55D
    GREAT = 0xF1C40F
    BAD = 0x80848E
    WAITING = 0xE67E22


class Field(NamedTuple):
    name: str
    lines: Sequence[str]


@dataclass
class Card:
    """The embed. Its text is Markdown, but for the footer, which Discord shows as it is."""

    title: str = ""
    lines: Sequence[str] = ()
    fields: Sequence[Field] = ()
    footer: str = ""
    colour: Colour = Colour.PLAIN
    image: str | None = None
    """The name of an attached file."""
    controls: Sequence[Button | Menu] = field(default_factory=list)
    files: list[Upload] = field(default_factory=list)
    """Like `controls`, beyond the result's own."""
    content: str | None = None
    """Markdown in place of the result's line."""
    narration: str | None = None
