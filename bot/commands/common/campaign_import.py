"""`/campaign import`: an export becomes a new campaign, whole or not at all."""

import asyncio
from collections.abc import Collection, Sequence
from typing import Annotated

from bot.commands.common import campaign_setup
from bot.engine.command import Command, Does, Who
from bot.engine.engine import Call
from bot.engine.messages import Outcome, Result
from bot.engine.request import Attachment
from bot.engine.state import FightChannel, Player
from bot.files.archives import UNPACKED_MIB
from bot.files.unpacking import Unpacked, unpack
from rules.model import TypedName


class CampaignRestored(Result):
    name: str
    characters: int
    unassigned: Sequence[str]
    fights: int
    missing_permissions: Sequence[str]


@Command("campaign import", "Restore an export in this channel, with you as its GM", Who.MEMBER, Does.CHANGE_FOR_GOOD)
async def restore(
    call: Call,
    file: Annotated[Attachment, "A file from /campaign export"],
    name: Annotated[TypedName | None, "A new name for the campaign"] = None,
) -> Outcome:
    engine, request = call
    await campaign_setup.check_channel_is_free(engine, request, await campaign_setup.metas(engine, request))
    found = await asyncio.to_thread(unpack, await file.read(UNPACKED_MIB), engine.games)
    meta, world, owners = found.meta, found.world, {own.owner for own in found.owners.values() if own.owner}
    meta.name = name or meta.name
    waiting = _assign_owners(found, await request.members_among(owners) if request.members_among else ())
    if world.fights:
        meta.last_fight = fight = max(world.fights, key=lambda fight: (fight == meta.last_fight, fight))
        found.draft.records["venues"][fight] = FightChannel(id=fight, place=request.place)
    records = (await asyncio.to_thread(found.draft.differences)).after
    await campaign_setup.save_new(engine, request, meta, records)
    return call.reply(
        CampaignRestored(meta.name, len(world.characters), waiting, len(world.fights), request.missing_permissions)
    )


def _assign_owners(found: Unpacked, present: Collection[int]) -> list[str]:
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
