"""`/log`: the journal, as the players saw it or as a GM does."""

from bot.table.act import AnyAct
from bot.table.events import Event
from bot.table.results import Listing, Row, Section

LOG_LENGTH = 300


def _lines(event: Event, *, secrets: bool) -> list[str]:
    return [*event.public, *([f"🔒 {event.secret}"] if secrets and event.secret else [])]


async def show(act: AnyAct) -> None:
    rows = []
    for entry in await act.store.journal.latest(act.saved.id, LOG_LENGTH):
        event = Event.of(entry)
        if told := _lines(event, secrets=act.screened):
            told += [f"“{entry.narration}”"] if entry.narration and event.orders else []
            rows.append(Row("", " ".join(told), struck=entry.status != "live", at=entry.at))
    act.show(Listing(f"The log of {act.head.name}, newest first.", "Log", [Section("", rows or ["Nothing yet."])]))
