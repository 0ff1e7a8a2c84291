"""`/npc import` and `/weapon import`: each row of a spreadsheet is one `add`, and all of them are one action."""

import asyncio
from collections.abc import Callable, Collection, Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from bot.table.act import Act
from bot.table.files import spreadsheets
from bot.table.files.spreadsheets import Sheet
from bot.table.files.uploads import Attachment
from bot.table.request import Request
from bot.table.results import Outcome
from rules import Refusal

if TYPE_CHECKING:
    from bot.table.table import Table

T = TypeVar("T")

CHOICE_COLUMNS = ("side", "max_range")


async def load(
    table: "Table",
    request: Request,
    file: Attachment,
    columns: Callable[[Act[Any]], Collection[str]],
    action: Callable[[Act[Any], Sheet], None],
) -> Outcome:
    async with table.open(request) as act:  # rights first, and no lock while the file comes in
        known = columns(act)
    sheet = await asyncio.to_thread(spreadsheets.read, await file.read(), known)
    return await table.play(request, lambda act: action(act, sheet))


def each_row(sheet: Sheet, add: Callable[[Mapping[str, object]], T]) -> list[T]:
    added = []
    for number, cells in sheet.rows:
        try:
            added.append(
                add({column: cell.lower() if column in CHOICE_COLUMNS else cell for column, cell in cells.items()})
            )
        except Refusal as refusal:
            column = f", column {refusal.option}" if refusal.option else ""
            raise refusal.within(f"Row {number}{column}:", "Nothing was imported.") from None
    return added
