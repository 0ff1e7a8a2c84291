"""`/odds`: plan on a draft that is thrown away, and do the arithmetic off the event loop."""

import asyncio

from bot.engine.engine import Engine
from bot.engine.messages import Outcome
from bot.engine.request import Request


async def ask(engine: Engine, request: Request) -> Outcome:
    async with engine.open(request) as ctx:
        ctx.world.settings.house.strict_turns = False  # anyone may wonder ahead of their turn
        # Under the lock, so that one table keeps at most one thread busy.
        return Outcome(await asyncio.to_thread(lambda: ctx.game.odds(ctx)()), private=True)
