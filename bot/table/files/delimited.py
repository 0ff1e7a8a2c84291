"""CSV and TSV, in any of the encodings and separators that people save them with."""

import codecs
import csv
import io
from collections.abc import Iterator
from itertools import islice

from bot.table.files.grid import LINES, Cells, best_header, find_header
from rules import Refusal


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


def from_text(content: bytes, known: dict[str, str]) -> list[Cells]:
    text = _decode(content)
    top = text[: csv.field_size_limit() // 2]
    delimiter = max(",;\t|", key=lambda mark: best_header(_split(top, mark, strict=False), known)[0])
    grid = list(islice(_split(text, delimiter, strict=True), LINES.most + 1))
    LINES.check(len(grid))
    width = len(grid[find_header(grid, known)[1]])
    if any(grid[-1]) and len(grid[-1]) < width and not text.endswith(("\n", "\r")):
        raise Refusal(f"The file seems cut off: it ends in the middle of row {len(grid)}. Save it again.")
    return grid
