"""`/log`: the journal, as the players saw it or as a GM does."""

from bot.engine.context import Context
from bot.engine.messages import Listing, Row, Section
from bot.engine.summary import Summary
from bot.store.records import Entry

LOG_LENGTH = 300


def _lines(event: Summary, *, secrets: bool) -> list[str]:
    return [*event.public, *([f"🔒 {event.secret}"] if secrets and event.secret else [])]


def _rows(entries: list[Entry], secrets: bool) -> list[Row]:
    rows = []
    for entry in entries:
        event = Summary.of(entry)
        if told := _lines(event, secrets=secrets):
            narration = entry.narration if event.orders else None
            rows.append(Row("", " ".join(told), struck=entry.status != "live", at=entry.at, narration=narration))
    return rows


async def show(ctx: Context) -> None:
    rows = await ctx.compute(_rows, await ctx.store.journal.latest(ctx.saved.id, LOG_LENGTH), ctx.sees_all)
    ctx.reply(Listing(f"The log of {ctx.meta.name}, newest first.", "Log", [Section("", rows or ["Nothing yet."])]))
