"""A sheet as rows of text, whatever it was saved as, and where its header is."""

import re
from collections.abc import Collection, Iterable
from itertools import islice

from rules import Refusal, names
from rules.limits import Limit
from rules.wording import series

LINES = Limit(20_000, "rows in a sheet, empty ones included", "Copy the table into a new sheet.")
HEADER_WITHIN = 50
MOST_COLUMNS = 100
KEY_COLUMN = "name"
Cells = list[str]


def spelling(title: str) -> str:
    return re.sub(r"[_:*.-]", "", names.key(title[:100]))


def best_header(grid: Iterable[Cells], known: Collection[str]) -> tuple[int, int]:
    """How many known columns the likeliest header has, and where it is. A title may stand above it."""
    titles = ({spelling(cell) for cell in cells[:MOST_COLUMNS]} for cells in islice(grid, HEADER_WITHIN))
    scores = [(len(found.intersection(known)), index) for index, found in enumerate(titles) if KEY_COLUMN in found]
    return max(scores, key=lambda score: score[0], default=(0, 0))


def find_header(grid: list[Cells], known: dict[str, str]) -> tuple[int, int]:
    if not (best := best_header(grid, known))[0]:
        raise Refusal(
            f"No row near the top has a column called name. The columns are {series(known.values(), most=20)}."
        )
    return best
