"""`/log`: the journal, as the players saw it or as a GM does."""

from bot.store.records import Entry
from bot.table.act import AnyAct
from bot.table.events import Event
from bot.table.results import Listing, Row, Section

LOG_LENGTH = 300


def _lines(event: Event, *, secrets: bool) -> list[str]:
    return [*event.public, *([f"🔒 {event.secret}"] if secrets and event.secret else [])]


def _rows(entries: list[Entry], secrets: bool) -> list[Row]:
    rows = []
    for entry in entries:
        event = Event.of(entry)
        if told := _lines(event, secrets=secrets):
            narration = entry.narration if event.orders else None
            rows.append(Row("", " ".join(told), struck=entry.status != "live", at=entry.at, narration=narration))
    return rows


async def show(act: AnyAct) -> None:
    rows = await act.compute(_rows, await act.store.journal.latest(act.saved.id, LOG_LENGTH), act.screened)
    act.show(Listing(f"The log of {act.head.name}, newest first.", "Log", [Section("", rows or ["Nothing yet."])]))
