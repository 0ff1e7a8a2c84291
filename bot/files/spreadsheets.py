"""A spreadsheet as numbered rows under known column names."""

import re
from collections.abc import Callable, Collection, Mapping
from decimal import Decimal
from typing import NamedTuple, TypeVar

from bot.files.archives import ZIP_MAGIC
from bot.files.delimited import from_text
from bot.files.grid import KEY_COLUMN, Cells, find_header, spelling
from bot.files.workbooks import from_workbook
from rules import Refusal, names
from rules.wording import quoted, series

T = TypeVar("T")
CHOICE_COLUMNS = ("side", "max_range", "kind")
CELL_LENGTH = 2000

_OLD_EXCEL_MAGIC = b"\xd0\xcf\x11\xe0"
_FOOTERS = frozenset(map(names.key, ("total", "totals", "sum", "grand total", "```")))
_BLANK = ("", "-", "–", "—")


class Sheet(NamedTuple):
    rows: list[tuple[int, dict[str, str]]]
    """Each with its number as a spreadsheet shows it, and without its empty cells."""
    remarks: list[str]

    def each_row(self, add: Callable[[Mapping[str, object]], T]) -> list[T]:
        """A refusal of any row is one of the whole sheet, and says where it is."""
        added = []
        for number, cells in self.rows:
            try:
                added.append(add({key: cell.lower() if key in CHOICE_COLUMNS else cell for key, cell in cells.items()}))
            except Refusal as refusal:
                column = f", column {refusal.option}" if refusal.option else ""
                raise refusal.within(f"Row {number}{column}:", "Nothing was imported.") from None
        return added


def read(content: bytes, columns: Collection[str]) -> Sheet:
    if content.startswith(_OLD_EXCEL_MAGIC):
        raise Refusal("That is an old .xls file, or one with a password. Save it as .xlsx or CSV.")
    known = {spelling(column): column for column in columns}
    grid, remarks = from_workbook(content, known) if content.startswith(ZIP_MAGIC) else (from_text(content, known), [])
    _, start = find_header(grid, known)
    header = [known.get(spelling(cell)) for cell in grid[start]]
    for column in filter(None, header):
        if header.count(column) > 1:
            raise Refusal(f"Row {start + 1} has two columns called {column}. Keep one.")
    body = [
        (number, cells)
        for number, cells in enumerate(grid[start + 1 :], start + 2)
        if any(cells) and cells != grid[start]
    ]
    rows = [(number, values) for number, cells in body if (values := _by_column(number, cells, header))]
    if rows and names.key(rows[-1][1].get(KEY_COLUMN, "")).rstrip(":") in _FOOTERS:
        remarks.append(f"Row {rows.pop()[0]} closes the table, and was left out.")
    if not rows:
        raise Refusal(f"There is nothing under the header in row {start + 1}. Add a row for each entry.")
    unknown = [
        quoted(title) if title else f"the untitled column {index + 1}"
        for index, title in enumerate(grid[start])
        if not header[index] and (title or any(cells[index : index + 1] not in ([], [""]) for _, cells in body))
    ]
    if unknown:
        remarks.append(f"Unknown, and so left out: {series(unknown)}. The columns are {series(columns, most=20)}.")
    return Sheet(rows, remarks)


def _by_column(number: int, cells: Cells, header: list[str | None]) -> dict[str, str]:
    if any(cells[len(header) :]):
        raise Refusal(f"Row {number} has more cells than the header. Put quotes around a cell that holds a comma.")
    pairs = ((column, cell) for column, cell in zip(header, cells, strict=False) if column and cell not in _BLANK)
    return {column: cell if column == KEY_COLUMN else _as_typed(number, column, cell) for column, cell in pairs}


def _as_typed(number: int, column: str, cell: str) -> str:
    """A spreadsheet's 4.0, 4,00 or 4E+00 is 4, but 1.000 could be one or a thousand."""
    if len(cell) > CELL_LENGTH:
        raise Refusal(
            f"Row {number}, column {column}: the limit is {CELL_LENGTH:,} characters in a cell.", "Shorten it."
        )
    if re.fullmatch(r"[+-]?[0-9](\.[0-9]{1,9})?[Ee]\+0?[0-9]", cell):
        cell = f"{Decimal(cell).normalize():f}"
    if re.fullmatch(r"[+-]?[0-9]{1,3}[.,][0-9]{3}", cell):
        raise Refusal(f"Row {number}, column {column}: {quoted(cell)} can be read in two ways. Write plain digits.")
    return re.sub(r"^([+-]?[0-9]+)[.,]0+$", r"\1", cell)
