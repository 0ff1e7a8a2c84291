"""The two plain layouts: a notice, and a listing with its pages. What goes in is plain text, and is escaped here."""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from typing import NamedTuple

from bot.cards.text import as_typed, bold, clip, escape, length
from bot.engine.messages import Button, Message
from rules.wording import count

PAGE_LENGTH = 3000
PAGE_ROWS = 30


class Colour(IntEnum):
    PLAIN = 0x5865F2
    GOOD = 0x3BA55D
    GREAT = 0xF1C40F
    BAD = 0x80848E
    WAITING = 0xE67E22


class Row(NamedTuple):
    label: str
    text: str = ""
    bar: str = ""
    users: Sequence[int] = ()
    channels: Sequence[int] = ()
    struck: bool = False
    at: int | None = None
    narration: str | None = None


class Section(NamedTuple):
    title: str
    rows: Sequence[Row | str]


class Page(NamedTuple):
    """Which page to show, and the command and the subject that would list it again."""

    number: int
    command: str
    subject: int = 0


def bar(value: int, cap: int, marks: Iterable[int]) -> str:
    """One cell a point, with a gap after each milestone."""
    gaps = set(marks)
    return "".join(("▰" if point <= value else "▱") + " " * (point in gaps) for point in range(1, cap + 1)).rstrip()


def row_text(row: Row | str) -> str:
    if isinstance(row, str):
        return escape(row)
    parts = [row.label and bold(row.label), escape(row.text), row.narration and f"“{as_typed(row.narration)}”"]
    parts += [*(f"<@{user}>" for user in row.users), *(f"<#{channel}>" for channel in row.channels)]
    text = " ".join(filter(None, parts))
    text = f"~~{text}~~" if row.struck else text
    text = f"<t:{row.at}:R> {text}" if row.at else text
    return f"{text}\n{row.bar}" if row.bar else text


def notice(line: str, rows: Iterable[Row | str] = ()) -> Message:
    """A line, with a few rows of working."""
    lines, *rest = _pages([row_text(row) for row in rows])
    return Message(line, lines=lines, footer=f"and {count(sum(map(len, rest)), 'more row')}" if rest else "")


def listing(line: str, title: str, sections: Iterable[Section], page: Page | None = None) -> Message:
    """Rows under headings, on as many pages as they need."""
    blocks = []
    for section in sections:
        heading = f"\n__{bold(section.title)}__\n" if section.title else ""
        # A heading is part of its first row, so that no page ends with one.
        blocks += [heading * (index == 0) + row_text(row) for index, row in enumerate(section.rows)]
    pages = _pages(blocks)
    number = min(page.number if page else 0, len(pages) - 1)
    turns = [(label, to) for label, to in (("Previous", number - 1), ("Next", number + 1)) if 0 <= to < len(pages)]
    return Message(
        line,
        escape(title),
        pages[number],
        footer=f"Page {number + 1} of {len(pages)}" if turns else "",
        page_buttons=[Button(label, "page", (page.command, page.subject, to)) for label, to in turns if page],
    )


def _pages(blocks: list[str]) -> list[list[str]]:
    pages: list[list[str]] = [[]]
    used = 0
    for block in (clip(block, PAGE_LENGTH) for block in blocks):
        if pages[-1] and (used + length(block) > PAGE_LENGTH or len(pages[-1]) == PAGE_ROWS):
            pages.append([])
            used = 0
        pages[-1].append(block)
        used += length(block) + 1
    return pages
