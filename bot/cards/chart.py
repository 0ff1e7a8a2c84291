"""The recap's chart: each character's score, and their dice against what fair dice do."""

import io
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from bot.commands.common.sessions import Luck

MOST_BARS = 10
WIDTH, MARGIN, NAMES, ROW, HEADING = 760, 24, 210, 48, 56
LEFT, RIGHT = MARGIN + NAMES, WIDTH - MARGIN - 80
BACKGROUND, INK, FAINT, BAND, BLUE, GOLD = "#2b2d31", "#f2f3f5", "#b5bac1", "#4e5058", "#7984f5", "#f1c40f"


class Bar(NamedTuple):
    name: str
    luck: Luck | None
    score: int


def chart(bars: Sequence[Bar], score_name: str) -> bytes:
    named = [(_label(bar.name, place), bar) for place, bar in enumerate(bars[:MOST_BARS], 1)]
    lucky = [(name, bar.luck) for name, bar in named if bar.luck]
    height = 2 * MARGIN + HEADING + ROW * len(named) + (2 * HEADING + ROW * len(lucky) if lucky else 0)
    canvas = _Canvas(height)
    canvas.heading(score_name[0].upper() + score_name[1:])
    for name, bar in named:
        canvas.score(name, bar.score, max(other.score for other in bars))
    if lucky:
        canvas.heading(f"Average natural d{lucky[0][1].sides}")
        for name, luck in lucky:
            canvas.luck(name, luck)
        canvas.text(MARGIN, "Dot: rolled.  Line: expected.  Band: usual for fair dice.", FAINT, size=24)
    saved = io.BytesIO()
    canvas.image.save(saved, "PNG")
    return saved.getvalue()


def _label(name: str, place: int) -> str:
    """Pillow's own font has little beyond ASCII, so a name in another script becomes its place on the card."""
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().strip()
    return letters if any(map(str.isalpha, letters)) else f"Character {place}"


class _Canvas:
    def __init__(self, height: int) -> None:
        self.image = Image.new("RGB", (WIDTH, height), BACKGROUND)
        self._draw, self._top = ImageDraw.Draw(self.image), MARGIN

    @property
    def _middle(self) -> int:
        return self._top + ROW // 2

    def text(self, x: float, text: str, colour: str = INK, size: int = 28, room: int = WIDTH) -> None:
        font = ImageFont.load_default(size)
        while font.getlength(text) > room:
            text = text[:-3] + ".."
        self._draw.text((x, self._middle), text, colour, font, anchor="lm")

    def heading(self, text: str) -> None:
        self.text(MARGIN, text, GOLD, size=32)
        self._top += HEADING

    def score(self, name: str, score: int, best: int) -> None:
        end = LEFT + (RIGHT - LEFT) * score / max(best, 1)
        self._draw.rectangle((LEFT, self._middle - 14, end + 2, self._middle + 14), BLUE)
        self._finish_row(name, end + 14, str(score))

    def luck(self, name: str, luck: Luck) -> None:
        def x(value: float) -> float:
            return LEFT + (RIGHT - LEFT) * (min(max(value, 1), luck.sides) - 1) / (luck.sides - 1)

        y, draw = self._middle, self._draw
        draw.line((LEFT, y, RIGHT, y), BAND, 2)
        draw.rectangle((x(luck.expected - luck.usual_swing), y - 14, x(luck.expected + luck.usual_swing), y + 14), BAND)
        draw.line((x(luck.expected), y - 18, x(luck.expected), y + 18), INK, 3)
        draw.ellipse((x(luck.average) - 10, y - 10, x(luck.average) + 10, y + 10), GOLD)
        self._finish_row(name, RIGHT + 16, f"{luck.average:.1f}")

    def _finish_row(self, name: str, value_at: float, value: str) -> None:
        self.text(MARGIN, name, room=NAMES - 16)
        self.text(value_at, value)
        self._top += ROW
