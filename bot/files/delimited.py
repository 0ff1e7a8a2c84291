"""CSV and TSV, in any of the encodings and separators that people save them with."""

import codecs
import csv
import re
from collections.abc import Iterator
from itertools import islice

from bot.files.grid import LINES, MOST_COLUMNS, Cells, best_header, find_header
from rules import Refusal
from rules.limits import Limit

LINE_LENGTH = Limit(250_000, "characters in a row", "Copy the table into a new sheet.")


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


def _lines(text: str) -> Iterator[str]:
    for line in re.finditer(r"[^\r\n]+(?:\r\n?|\n)?|\r\n?|\n", text):  # StringIO would take 4 bytes a character
        LINE_LENGTH.check(line.end() - line.start())
        yield line[0]


def _split(text: str, delimiter: str, *, strict: bool) -> Iterator[Cells]:
    reader = csv.reader(_lines(text), delimiter=delimiter, skipinitialspace=True, strict=strict)
    try:
        for cells in reader:
            # Past the last column that can count, it only matters whether there is anything at all.
            yield [
                cell.strip() for cell in (*cells[:MOST_COLUMNS], *islice(filter(str.strip, cells[MOST_COLUMNS:]), 1))
            ]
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
