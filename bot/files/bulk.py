"""`/npc import` and `/weapon import`: each row of a spreadsheet is one `add`, and all of them are one action."""

import asyncio
from collections.abc import Callable, Collection, Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from bot.engine.context import ActionContext
from bot.engine.messages import Outcome
from bot.engine.request import Request
from bot.files import spreadsheets
from bot.files.spreadsheets import Sheet
from bot.files.uploads import Attachment
from rules import Refusal

if TYPE_CHECKING:
    from bot.engine.engine import Engine

T = TypeVar("T")

CHOICE_COLUMNS = ("side", "max_range")


async def load(
    engine: "Engine",
    request: Request,
    file: Attachment,
    columns: Callable[[ActionContext[Any]], Collection[str]],
    action: Callable[[ActionContext[Any], Sheet], None],
) -> Outcome:
    async with engine.open(request) as ctx:  # rights first, and no lock while the file comes in
        known = columns(ctx)
    sheet = await asyncio.to_thread(spreadsheets.read, await file.read(), known)
    return await engine.play(request, lambda ctx: action(ctx, sheet))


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
