"""`/session start` and `/session end`."""

from bot.commands import turn_cards
from bot.commands.common import recaps
from bot.engine.context import Context
from bot.engine.messages import Notice, Row
from bot.engine.state import ONLY, Session
from rules import Refusal


def start(ctx: Context) -> None:
    last = ctx.session
    if last.since is not None:
        raise Refusal(f"Session {last.number} is still running. /session end posts its recap.")
    ctx.draft.records["session"][ONLY] = Session(
        number=last.number + 1, since=ctx.saved.seq + 1, headline=last.headline
    )
    rows = [Row("Last time", last.headline)] if last.headline else []
    for fight in ctx.world.fights.values():
        place = ctx.place_of(fight.id)
        rows.append(
            Row("Unfinished fight", turn_cards.whose_turn(ctx, fight), channels=[place.channel] if place else [])
        )
    ctx.announce(Notice(f"Session {last.number + 1} of {ctx.meta.name} begins.", rows))


async def end(ctx: Context) -> None:
    session = ctx.session
    if session.since is None:
        raise Refusal("No session is running. /session start begins one.")
    entries = await ctx.store.journal.live_since(ctx.saved.id, session.since)
    recap = await ctx.compute(recaps.recap, ctx, session.number, entries)
    ctx.draft.records["session"][ONLY] = Session(number=session.number, headline=recap.line)
    ctx.announce(recap)
