"""An xlsx workbook: the one sheet that holds the table, and a new one from rows."""

import io
import warnings
from collections.abc import Iterable, Sequence
from itertools import islice

from bot.files.archives import unzipped
from bot.files.grid import LINES, MOST_COLUMNS, Cells, best_header
from rules import Refusal
from rules.limits import Limit
from rules.wording import quoted

SHARED_MIB = Limit(16, "MiB of text and styles in a workbook", "Copy the table into a new workbook.")


def from_workbook(content: bytes, known: dict[str, str]) -> tuple[list[Cells], list[str]]:
    with unzipped(content) as archive:
        # Only the sheets are read as a stream. The shared text and the styles are loaded whole.
        whole = [
            part for part in archive.infolist() if part.filename.endswith(".xml") and "worksheets/" not in part.filename
        ]
        SHARED_MIB.check(sum(part.file_size for part in whole) >> 20)
        try:
            sheets = _worksheets(content, values=True)
            usable = [title for title, grid in sheets.items() if best_header(grid, known)[0]]
            title = usable[0] if usable else next(iter(sheets))
            formulas = _worksheets(content, values=False)[title]
        except Refusal:
            raise
        except Exception:  # openpyxl raises whatever its XML and its descriptors happen to
            raise Refusal("That is no readable .xlsx file. Save it again as .xlsx or CSV.") from None
    for number, (written, shown) in enumerate(zip(formulas, sheets[title], strict=True), 1):
        if any(formula.startswith("=") for formula in written) and not any(
            f.startswith("=") and v for f, v in zip(written, shown, strict=False)
        ):
            raise Refusal(
                f"Row {number} has a formula with no saved value. Open the file in a spreadsheet and save it again."
            )
    width = max(map(len, sheets[title]), default=0)
    grid = [cells + [""] * (width - len(cells)) if cells else cells for cells in sheets[title]]
    return grid, [f"Only the sheet {quoted(title)} was read."] if len(usable) > 1 else []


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
            grids[sheet.title] = [_cells(row) for row in rows]
            LINES.check(sum(map(len, grids.values())))
        return grids


def _cells(row: Sequence[object]) -> Cells:
    """Without the empty ones at its end, which openpyxl pads every row with."""
    cells = ["" if cell is None else str(cell).strip() for cell in row]
    return cells[: max((index + 1 for index, cell in enumerate(cells) if cell), default=0)]


def to_workbook(rows: Iterable[Sequence[str | int | None]]) -> bytes:
    """Unlike CSV, it can say that a cell which starts with = is text."""
    import openpyxl

    workbook, saved = openpyxl.Workbook(), io.BytesIO()
    sheet = workbook.worksheets[0]
    for number, row in enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            if isinstance(value, int):
                sheet.cell(number, column, value)
            elif value:
                cell = sheet.cell(number, column, value)
                cell.data_type, cell.number_format = "s", "@"
                widths = sheet.column_dimensions[cell.column_letter]
                widths.width = max(widths.width, min(len(value) + 2, 60))
    workbook.save(saved)
    return saved.getvalue()
