"""Plain text into Discord's Markdown, and Markdown into Discord's limits."""

import re
from functools import lru_cache

from bot.table.results import Gauge

_BREAK = "\u200b"
_MARKDOWN = re.compile(r"[\\*_~|`<\[\]]|^[#>-]|(?<=^\d)\.|(?<=^\d\d)\.", re.MULTILINE)
# Discord links these and pings for those even when they are escaped, so an invisible space goes inside.
_LIVE = re.compile(r"@|:(?=//)|\bdiscord(?=(app)?\.)|\bwww(?=\.)", re.IGNORECASE)


@lru_cache(maxsize=2048)
def escape(text: str) -> str:
    return _LIVE.sub(rf"\g<0>{_BREAK}", _MARKDOWN.sub(r"\\\g<0>", text))


def bold(text: object) -> str:
    return f"**{escape(str(text))}**"


def narrated(narration: str | None) -> list[str]:
    """The line that a card opens with, if someone said something."""
    return [f"> *{escape(narration)}*"] if narration else []


def length(text: str) -> int:
    """In UTF-16 units, the strictest way to count an emoji."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le", "replace")) // 2


def clip(text: str, most: int) -> str:
    if 2 * len(text) <= most or length(text) <= most:
        return text
    return text.encode("utf-16-le", "replace")[: 2 * (most - 1)].decode("utf-16-le", "ignore").rstrip("\\") + "…"


def bar(gauge: Gauge) -> str:
    """One cell a point, with a gap after each milestone."""
    cells = ("▰" if point <= gauge.value else "▱" for point in range(1, gauge.cap + 1))
    return "".join(cell + " " * (point in gauge.marks) for point, cell in enumerate(cells, 1)).rstrip()
