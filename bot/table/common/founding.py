"""Campaigns and their channels coming into being and ending, under the server's lock."""

import logging
from collections.abc import Sequence

from bot.store.errors import StorageFailure
from bot.store.records import Change, Saved
from bot.table.common import campaigns
from bot.table.files import exporting
from bot.table.games import GAMES
from bot.table.head import Head, Role, System
from bot.table.request import Request
from bot.table.results import Notice, Outcome, Row
from bot.table.seating import ONLY
from bot.table.table import Table
from rules import Refusal, names
from rules.limits import Limit
from rules.wording import series

log = logging.getLogger(__name__)

LOST_REMEMBERED = 100
IN_A_SERVER = Limit(100, "campaigns in a server", "Make room with /campaign delete.")
BY_A_MEMBER = Limit(10, "campaigns by a member without Manage Server", "Make room with /campaign delete.")


async def heads(table: Table, request: Request) -> dict[int, Head]:
    saved = await table.store.campaigns.heads_in(request.guild or 0)
    return {campaign: Head.model_validate_json(head) for campaign, head in saved.items()}


async def create(table: Table, request: Request, name: str, system: System, missing: Sequence[str]) -> Outcome:
    game, head = GAMES[system], Head(name=names.clean(name), system=system)
    await found(table, request, head, [Change("settings", ONLY, "", game.settings().model_dump_json())])
    rows = [*game.first_steps, Row("/campaign link role:gm", "in a private channel gives you a GM's screen")]
    return Outcome(
        Notice(f"{head.name} begins here, playing {game.title}. You are its GM.", [*rows, *lacking(missing)])
    )


def lacking(missing: Sequence[str]) -> list[Row]:
    return [Row("Missing permissions", f"Give Trusty {series(missing)} in this channel.")] if missing else []


async def found(table: Table, request: Request, head: Head, records: list[Change]) -> None:
    """Save a new campaign in this channel, with the caller as its only GM."""
    async with table.lock("server", request.guild or 0):
        others = await heads(table, request)
        former = await check_channel_is_free(table, request, others)
        if names.same_as(head.name, (other.name for other in others.values())):
            raise Refusal(f"This server already has a campaign called {head.name}. Give another name.")
        IN_A_SERVER.check(len(others) + 1)
        if not request.manages_server:
            BY_A_MEMBER.check(1 + sum(other.user_of(other.creator) == request.user for other in others.values()))
        head.creator = head.enrol(request.user)
        head.gms = [head.creator]
        head.link(request, await _channel_to_link(table, request), "play")
        await table.store.campaigns.create(request.guild or 0, head.model_dump_json(), records)
        await lose_channel(table, former, request.place.channel)


async def link(table: Table, request: Request, name: str, role: Role, missing: Sequence[str], public: bool) -> Outcome:
    async with table.lock("server", request.guild or 0):
        known = await heads(table, request)
        listed = {campaign: head.name for campaign, head in known.items()}
        campaign = names.find(name, listed, "campaign", "Start one with /campaign create.")
        others = {key: head for key, head in known.items() if key != campaign}
        former = await check_channel_is_free(table, request, others)
        rows = lacking(missing)
        if role == "gm" and public:
            rows.append(Row("Warning", "Everyone can read this channel, and Trusty shows NPCs' numbers here."))
        channel = await _channel_to_link(table, request)
        outcome = await table.play(request, lambda act: campaigns.link(act, channel, role, rows), campaign)
        await lose_channel(table, former, request.place.channel)
        return outcome


async def _channel_to_link(table: Table, request: Request) -> int:
    """Nobody can type in a forum itself, so the first link made in one of its posts is for all of them."""
    place = request.place
    return place.parent if request.in_forum and place.parent and not await table.campaign_at(place) else place.channel


async def check_channel_is_free(table: Table, request: Request, others: dict[int, Head]) -> int | None:
    """Returns the campaign that this thread would be taken from, if there is one."""
    campaign = await table.campaign_at(request.place)
    if (head := others.get(campaign or 0)) is None:
        return None
    if request.place.channel in head.channels:
        raise Refusal(f"{head.name} is played here. Use another channel, or have its GM run /campaign unlink.")
    if head.member_of(request.user) not in head.gms:
        raise Refusal(f"This thread is part of {head.name}, and only a GM of that campaign can take it over.")
    return campaign


async def unlink(table: Table, request: Request) -> Outcome:
    async with table.lock("server", request.guild or 0):
        outcome = await table.play(request, campaigns.unlink)
        table.store.campaigns.forget_links()
        return outcome


async def delete(table: Table, request: Request) -> Outcome:
    """The Confirm button. The export went out with the question, and goes out again as it now stands."""
    async with table.lock("server", request.guild or 0), table.open(request) as act:
        file, name = await exporting.export_file(act), act.head.name
        await table.store.campaigns.delete(act.saved.id)
    await table.store.retention.scrub()
    answer = Notice(f"{name} is deleted. /campaign import brings it back from this file.", files=[file])
    farewell = Notice(f"The campaign {name} has been deleted, and its channels are free.")
    return Outcome(answer, private=True, posts=[(request.place.channel, farewell)])


async def lose_channel(table: Table, campaign: int | None, channel: int) -> None:
    """A channel or thread was deleted or taken over. A fight in it waits for `/fight start` somewhere else."""
    if campaign is None:
        return
    try:
        async with table.lock("campaign", campaign):
            if (saved := await table.store.campaigns.load(campaign)) and (head := _without(saved, channel)):
                await table.store.campaigns.save_head(campaign, head.model_dump_json())
    except StorageFailure as failure:  # whatever lost the channel has happened, and must not be reported as refused
        log.warning("Could not note that channel %s has left its campaign: %s", channel, failure)


def _without(saved: Saved, channel: int) -> Head | None:
    """The head as it should be now, unless that channel meant nothing to it."""
    head = Head.model_validate_json(saved.head)
    venues = GAMES[head.system].draft(saved).shelves["venues"].values()
    played_in = [place.channel for place in (head.last_played, *(venue.place for venue in venues)) if place]
    if not head.channels.pop(channel, None) and channel not in played_in:
        return None
    head.lost = [*head.lost, channel][-LOST_REMEMBERED:]
    return head
