"""CSV, TSV and xlsx as people save them, read into numbered rows under known column names."""

import codecs
import csv
import io
import re
import warnings
from collections.abc import Collection, Iterable, Iterator
from decimal import Decimal
from itertools import islice
from typing import NamedTuple

from bot.table.uploads import ZIP_MAGIC, unzipped
from rules import Refusal, names
from rules.limits import Limit
from rules.wording import quoted, series

LINES = Limit(20_000, "rows in a sheet, empty ones included", "Copy the table into a new sheet.")
HEADER_WITHIN = 50
MOST_COLUMNS = 100
CELL_LENGTH = 2000
KEY_COLUMN = "name"

_OLD_EXCEL_MAGIC = b"\xd0\xcf\x11\xe0"
_FOOTERS = ("total", "totals", "sum", "grandtotal", "```")
_BLANK = ("", "-", "–", "—")

Cells = list[str]


class Sheet(NamedTuple):
    rows: list[tuple[int, dict[str, str]]]
    """Each with its number as a spreadsheet shows it, and without its empty cells."""
    remarks: list[str]


def read(content: bytes, columns: Collection[str]) -> Sheet:
    if content.startswith(_OLD_EXCEL_MAGIC):
        raise Refusal("That is an old .xls file, or one with a password. Save it as .xlsx or CSV.")
    known = {_spelling(column): column for column in columns}
    grid, remarks = (
        _from_workbook(content, known) if content.startswith(ZIP_MAGIC) else (_from_text(content, known), [])
    )
    _, start = _find_header(grid, known)
    header = [known.get(_spelling(cell)) for cell in grid[start]]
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


def _spelling(title: str) -> str:
    return re.sub(r"[_:*.-]", "", names.key(title[:100]))


def _best_header(grid: Iterable[Cells], known: Collection[str]) -> tuple[int, int]:
    """How many known columns the likeliest header has, and where it is. A title may stand above it."""
    titles = ({_spelling(cell) for cell in cells[:MOST_COLUMNS]} for cells in islice(grid, HEADER_WITHIN))
    scores = [(len(found.intersection(known)), index) for index, found in enumerate(titles) if KEY_COLUMN in found]
    return max(scores, key=lambda score: score[0], default=(0, 0))


def _find_header(grid: list[Cells], known: dict[str, str]) -> tuple[int, int]:
    if not (best := _best_header(grid, known))[0]:
        raise Refusal(
            f"No row near the top has a column called name. The columns are {series(known.values(), most=20)}."
        )
    return best


def _by_column(number: int, cells: Cells, header: list[str | None]) -> dict[str, str]:
    if any(cells[len(header) :]):
        raise Refusal(f"Row {number} has more cells than the header. Put quotes around a cell that holds a comma.")
    pairs = ((column, cell) for column, cell in zip(header, cells, strict=False) if column and cell not in _BLANK)
    return {column: cell if column == KEY_COLUMN else _as_typed(number, column, cell) for column, cell in pairs}


def _as_typed(number: int, column: str, cell: str) -> str:
    """A spreadsheet's 4.0, 4,00 or 4E+00 is 4, but 1.000 could be one or a thousand."""
    if len(cell) > CELL_LENGTH:
        raise Refusal(f"Row {number}, column {column}: the limit is {CELL_LENGTH:,} characters in a cell.")
    if re.fullmatch(r"[+-]?[0-9](\.[0-9]{1,9})?[Ee]\+0?[0-9]", cell):
        cell = f"{Decimal(cell).normalize():f}"
    if re.fullmatch(r"[+-]?[0-9]{1,3}[.,][0-9]{3}", cell):
        raise Refusal(f"Row {number}, column {column}: {quoted(cell)} can be read in two ways. Write plain digits.")
    return re.sub(r"^([+-]?[0-9]+)[.,]0+$", r"\1", cell)


def _decode(content: bytes) -> str:
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    else:
        encodings = ["utf-8-sig"] if content.startswith(codecs.BOM_UTF8) else ["utf-8", "cp1252"]
    for encoding in encodings:
        try:
            if "\0" not in (text := content.decode(encoding)):
                return text
        except UnicodeDecodeError:
            continue
    raise Refusal("That file is cut off, or is not text in UTF-8, UTF-16 or Windows-1252. Save it as CSV or .xlsx.")


def _split(text: str, delimiter: str, *, strict: bool) -> Iterator[Cells]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=strict)
    try:
        yield from ([cell.strip() for cell in cells] for cells in reader)
    except csv.Error:
        raise Refusal(
            f"By line {reader.line_num}, a quote is out of place or never closed. Is the file cut off?"
        ) from None


def _from_text(content: bytes, known: dict[str, str]) -> list[Cells]:
    text = _decode(content)
    top = text[: csv.field_size_limit() // 2]
    delimiter = max(",;\t|", key=lambda mark: _best_header(_split(top, mark, strict=False), known)[0])
    grid = list(islice(_split(text, delimiter, strict=True), LINES.most + 1))
    LINES.check(len(grid))
    width = len(grid[_find_header(grid, known)[1]])
    if any(grid[-1]) and len(grid[-1]) < width and not text.endswith(("\n", "\r")):
        raise Refusal(f"The file seems cut off: it ends in the middle of row {len(grid)}. Save it again.")
    return grid


def _from_workbook(content: bytes, known: dict[str, str]) -> tuple[list[Cells], list[str]]:
    with unzipped(content):
        try:
            sheets = _worksheets(content, values=True)
            usable = [title for title, grid in sheets.items() if _best_header(grid, known)[0]]
            title = usable[0] if usable else next(iter(sheets))
            formulas = _worksheets(content, values=False)[title]
        except Refusal:
            raise
        except Exception:  # openpyxl raises whatever its XML and its descriptors happen to
            raise Refusal("That is no readable .xlsx file. Save it again as .xlsx or CSV.") from None
    for number, (written, shown) in enumerate(zip(formulas, sheets[title], strict=True), 1):
        if any(formula.startswith("=") for formula in written) and not any(
            f.startswith("=") and v for f, v in zip(written, shown, strict=True)
        ):
            raise Refusal(
                f"Row {number} has a formula with no saved value. Open the file in a spreadsheet and save it again."
            )
    return sheets[title], [f"Only the sheet {quoted(title)} was read."] if len(usable) > 1 else []


def _worksheets(content: bytes, *, values: bool) -> dict[str, list[Cells]]:
    """The visible sheets, with either the values of formulas or their text."""
    import openpyxl  # loaded on use

    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # about styles and extensions, which are not read
        workbook = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=values)
        grids: dict[str, list[Cells]] = {}
        for sheet in (sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"):
            sheet.reset_dimensions()  # some programs write a wrong size
            rows = islice(sheet.iter_rows(max_col=MOST_COLUMNS, values_only=True), LINES.most + 1)
            grids[sheet.title] = [["" if cell is None else str(cell).strip() for cell in row] for row in rows]
            LINES.check(sum(map(len, grids.values())))
        return grids
