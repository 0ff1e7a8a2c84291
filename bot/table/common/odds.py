"""`/odds`: plan on a draft that is thrown away, and do the arithmetic off the event loop."""

import asyncio

from bot.table.request import Request
from bot.table.results import Outcome
from bot.table.table import Table


async def ask(table: Table, request: Request) -> Outcome:
    async with table.open(request) as act:
        act.world.settings.house.strict_turns = False  # anyone may wonder ahead of their turn
        # Under the lock, so that one table keeps at most one thread busy.
        return Outcome(await asyncio.to_thread(lambda: act.game.odds(act)()), private=True)
