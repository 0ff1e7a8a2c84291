"""The curve of `/odds`, with the chance that was asked for marked on it."""

from collections.abc import Mapping
from fractions import Fraction

from bot.cards.pictures.canvas import BAND, BLUE, FAINT, GOLD, MARGIN, WIDTH, Canvas
from rules.wording import percent

HEIGHT, LEFT, RIGHT, TOP, BOTTOM = 380, 112, WIDTH - MARGIN - 16, 44, 290
MOST_LABELS = 7


def curve(chances: Mapping[int, Fraction], marked: int | None, axis: str) -> bytes:
    first, last, canvas = min(chances), max(chances), Canvas(HEIGHT)

    def point(at: int, chance: Fraction | float) -> tuple[float, float]:
        return LEFT + (RIGHT - LEFT) * (at - first) / max(last - first, 1), BOTTOM - (BOTTOM - TOP) * float(chance)

    for level in (0, 25, 50, 75, 100):
        canvas.line([point(first, level / 100), point(last, level / 100)], BAND, 1)
        canvas.text(LEFT - 14, point(first, level / 100)[1], f"{level}%", FAINT, size=28, anchor="rm")
    step = next(step for step in (1, 2, 5, 10, 20, 50, 100, 200, 500) if last - first <= step * MOST_LABELS)
    for at in range(first + -first % step, last + 1, step):
        canvas.text(point(at, 0)[0], BOTTOM + 26, str(at), FAINT, size=28, anchor="mm")
    canvas.text((LEFT + RIGHT) / 2, BOTTOM + 62, axis, FAINT, size=28, anchor="mm")
    canvas.line([point(at, chances[at]) for at in sorted(chances)], BLUE, 6)
    if marked is not None:
        x, y = point(marked, chances[marked])
        canvas.line([(x, y), (x, BOTTOM)], GOLD, 2)
        canvas.dot(x, y)
        canvas.text(min(x + 14, RIGHT - 150), y - 24, percent(chances[marked]), GOLD, size=36)
    return canvas.png()
