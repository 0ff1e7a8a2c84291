"""`/campaign import`: an export becomes a new campaign, whole or not at all."""

import asyncio
from collections.abc import Awaitable, Callable, Collection, Sequence

from bot.commands.common import campaign_setup
from bot.engine.engine import Engine
from bot.engine.messages import Notice, Outcome, Row
from bot.engine.request import Request
from bot.engine.state import FightChannel, Player
from bot.files.unpacking import Unpacked, unpack
from bot.files.uploads import UNPACKED_MIB, Attachment
from rules import names
from rules.wording import count, series


async def restore(
    engine: Engine,
    request: Request,
    file: Attachment,
    name: str | None,
    members_among: Callable[[Collection[int]], Awaitable[Collection[int]]],
    missing: Sequence[str],
) -> Outcome:
    await campaign_setup.check_channel_is_free(engine, request, await campaign_setup.metas(engine, request))
    found = await asyncio.to_thread(unpack, await file.read(UNPACKED_MIB))
    meta, world = found.meta, found.world
    meta.name = meta.name if name is None else names.clean(name)
    waiting = _seat_players(found, await members_among({own.owner for own in found.owners.values() if own.owner}))
    rows = [Row("Waiting for /character assign", series(waiting))] if waiting else []
    if world.fights:
        meta.last_fight = fight = max(world.fights, key=lambda fight: (fight == meta.last_fight, fight))
        found.draft.records["venues"][fight] = FightChannel(id=fight, place=request.place)
        rows.append(Row("A fight goes on here", "/fight status shows its card."))
    if len(world.fights) > 1:
        rows.append(Row(count(len(world.fights) - 1, "more fight"), "/fight start carries one on in a thread."))
    records = (await asyncio.to_thread(found.draft.differences)).after
    await campaign_setup.found(engine, request, meta, records)
    line = f"{meta.name} is back, with {count(len(world.characters), 'character')}. You are its GM."
    return Outcome(Notice(line, [*rows, *campaign_setup.lacking(missing)]))


def _seat_players(found: Unpacked, present: Collection[int]) -> list[str]:
    """Hand characters to their owners, and return the names of those whose owner is not here."""
    players, waiting = found.draft.records["players"], []
    for character in found.world.characters.values():
        user, active = found.owners[character.id].owner, found.owners[character.id].active
        if user is None or user not in present:
            waiting.append(character.name)
            continue
        character.owner = member = found.meta.enrol(user)
        if active or member not in players:
            players[member] = Player(id=member, active=character.id)
    return waiting
