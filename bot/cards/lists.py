"""Notices, and listings with their pages."""

from bot.cards.card import Card
from bot.cards.text import as_typed, bar, bold, clip, escape, length
from bot.engine.messages import Button, Listing, Notice, Row
from rules.wording import count

PAGE_LENGTH = 3000
PAGE_ROWS = 30


def row_text(row: Row | str) -> str:
    if isinstance(row, str):
        return escape(row)
    mentions = [*(f"<@{user}>" for user in row.users), *(f"<#{channel}>" for channel in row.channels)]
    text = " ".join(
        filter(
            None,
            [
                row.label and bold(row.label),
                escape(row.text),
                row.narration and f"“{as_typed(row.narration)}”",
                *mentions,
            ],
        )
    )
    text = f"~~{text}~~" if row.struck else text
    text = f"<t:{row.at}:R> {text}" if row.at else text
    return f"{text}\n{bar(row.gauge)}" if row.gauge else text


def notice(result: Notice) -> Card:
    lines, *rest = _pages([row_text(row) for row in result.rows])
    return Card(lines=lines, footer=f"and {count(sum(map(len, rest)), 'more row')}" if rest else "")


def listing(result: Listing) -> Card:
    blocks = []
    for section in result.sections:
        heading = f"\n__{bold(section.title)}__\n" if section.title else ""
        # A heading is part of its first row, so that no page ends with one.
        blocks += [heading * (index == 0) + row_text(row) for index, row in enumerate(section.rows)]
    pages = _pages(blocks)
    page = min(result.page, len(pages) - 1)
    card = Card(title=escape(result.title), lines=pages[page])
    if len(pages) > 1:
        card.footer = f"Page {page + 1} of {len(pages)}"
        turns = [("Previous", page - 1), ("Next", page + 1)] if result.source else []
        card.controls = [
            Button(label, "page", (*(result.source or ()), to)) for label, to in turns if 0 <= to < len(pages)
        ]
    return card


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
