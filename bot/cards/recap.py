"""A session's recap: the card, its chart and its log."""

from collections.abc import Iterator
from datetime import UTC, datetime

from bot.cards import lists
from bot.cards.card import Card
from bot.cards.text import escape, outside_discord
from bot.commands.common.recaps import Recap
from bot.engine.messages import Listing, Upload

LOG_BYTES = 7 << 20


def recap(result: Recap) -> Card:
    card = lists.listing(Listing(result.line, f"📜 {result.title}", result.sections))
    card.footer = card.footer and "The file has everyone else."
    log = "\n".join(_markdown(result)).encode()
    if len(log) > LOG_BYTES:
        log = log[:LOG_BYTES].rpartition(b"\n")[0] + b"\n\nThe rest is too long for one file."
    card.files = [Upload("session.md", log)]
    if result.bars:
        from bot.cards.chart import chart  # Pillow is loaded on use

        card.image = "recap.png"
        card.files.append(Upload(card.image, chart(result.bars, result.score_name)))
    return card


def _markdown(result: Recap) -> Iterator[str]:
    yield f"# {escape(result.title)}\n\n{escape(result.line)}"
    for section in result.sections:
        yield f"\n## {escape(section.title or 'Characters')}\n"
        yield from (f"- {lists.row_text(row).splitlines()[0]}" for row in section.rows)
    yield "\n## Log, in UTC\n"
    for line in result.log:
        narration = f" *{escape(outside_discord(line.narration))}*" if line.narration else ""
        yield f"- {datetime.fromtimestamp(line.at, UTC):%Y-%m-%d %H:%M} {escape(line.text)}{narration}"
    yield ""
