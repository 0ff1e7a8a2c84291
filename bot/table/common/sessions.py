"""`/session start` and `/session end`."""

from bot.table import turn_cards
from bot.table.act import AnyAct
from bot.table.common import recaps
from bot.table.results import Notice, Row
from bot.table.seating import ONLY, Session
from rules import Refusal


def start(act: AnyAct) -> None:
    last = act.session
    if last.since is not None:
        raise Refusal(f"Session {last.number} is still running. /session end posts its recap.")
    act.draft.shelves["session"][ONLY] = Session(
        number=last.number + 1, since=act.saved.seq + 1, headline=last.headline
    )
    rows = [Row("Last time", last.headline)] if last.headline else []
    for fight in act.world.fights.values():
        place = act.place_of(fight.id)
        rows.append(
            Row("Unfinished fight", turn_cards.whose_turn(act, fight), channels=[place.channel] if place else [])
        )
    act.announce(Notice(f"Session {last.number + 1} of {act.head.name} begins.", rows))


async def end(act: AnyAct) -> None:
    session = act.session
    if session.since is None:
        raise Refusal("No session is running. /session start begins one.")
    entries = await act.store.journal.live_since(act.saved.id, session.since)
    recap = await act.compute(recaps.recap, act, session.number, entries)
    act.draft.shelves["session"][ONLY] = Session(number=session.number, headline=recap.line)
    act.announce(recap)
