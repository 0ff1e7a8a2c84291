"""Campaigns and their channels coming into being and ending, under the server's lock."""

import logging
from collections.abc import Sequence

from bot.commands.common import campaigns
from bot.commands.games import GAMES
from bot.engine.engine import Engine
from bot.engine.messages import Notice, Outcome, Row
from bot.engine.meta import CampaignMeta, Role, System
from bot.engine.request import Request
from bot.engine.state import ONLY
from bot.files import exporting
from bot.store.errors import StorageFailure
from bot.store.records import Change, Saved
from rules import Refusal, names
from rules.limits import Limit
from rules.wording import series

log = logging.getLogger(__name__)

LOST_REMEMBERED = 100
IN_A_SERVER = Limit(100, "campaigns in a server", "Make room with /campaign delete.")
BY_A_MEMBER = Limit(10, "campaigns by a member without Manage Server", "Make room with /campaign delete.")


async def metas(engine: Engine, request: Request) -> dict[int, CampaignMeta]:
    saved = await engine.store.campaigns.metas_in(request.guild or 0)
    return {campaign: CampaignMeta.model_validate_json(meta) for campaign, meta in saved.items()}


async def create(engine: Engine, request: Request, name: str, system: System, missing: Sequence[str]) -> Outcome:
    game, meta = GAMES[system], CampaignMeta(name=names.clean(name), system=system)
    await found(engine, request, meta, [Change("settings", ONLY, "", game.settings().model_dump_json())])
    rows = [*game.first_steps, Row("/campaign link role:gm", "in a private channel gives you a GM's screen")]
    return Outcome(
        Notice(f"{meta.name} begins here, playing {game.title}. You are its GM.", [*rows, *lacking(missing)])
    )


def lacking(missing: Sequence[str]) -> list[Row]:
    return [Row("Missing permissions", f"Give Trusty {series(missing)} in this channel.")] if missing else []


async def found(engine: Engine, request: Request, meta: CampaignMeta, records: list[Change]) -> None:
    """Save a new campaign in this channel, with the caller as its only GM."""
    async with engine.lock("server", request.guild or 0):
        others = await metas(engine, request)
        former = await check_channel_is_free(engine, request, others)
        if names.same_as(meta.name, (other.name for other in others.values())):
            raise Refusal(f"This server already has a campaign called {meta.name}. Give another name.")
        IN_A_SERVER.check(len(others) + 1)
        if not request.manages_server:
            BY_A_MEMBER.check(1 + sum(other.user_of(other.creator) == request.user for other in others.values()))
        meta.creator = meta.enrol(request.user)
        meta.gms = [meta.creator]
        meta.link(request, await _channel_to_link(engine, request), "play")
        await engine.store.campaigns.create(request.guild or 0, meta.model_dump_json(), records)
        await lose_channel(engine, former, request.place.channel)


async def link(
    engine: Engine, request: Request, name: str, role: Role, missing: Sequence[str], public: bool
) -> Outcome:
    async with engine.lock("server", request.guild or 0):
        known = await metas(engine, request)
        listed = {campaign: meta.name for campaign, meta in known.items()}
        campaign = names.find(name, listed, "campaign", "Start one with /campaign create.")
        others = {key: meta for key, meta in known.items() if key != campaign}
        former = await check_channel_is_free(engine, request, others)
        rows = lacking(missing)
        if role == "gm" and public:
            rows.append(Row("Warning", "Everyone can read this channel, and Trusty shows NPCs' numbers here."))
        channel = await _channel_to_link(engine, request)
        outcome = await engine.play(request, lambda ctx: campaigns.link(ctx, channel, role, rows), campaign)
        await lose_channel(engine, former, request.place.channel)
        return outcome


async def _channel_to_link(engine: Engine, request: Request) -> int:
    """Nobody can type in a forum itself, so the first link made in one of its posts is for all of them."""
    place = request.place
    return place.parent if request.in_forum and place.parent and not await engine.campaign_at(place) else place.channel


async def check_channel_is_free(engine: Engine, request: Request, others: dict[int, CampaignMeta]) -> int | None:
    """Returns the campaign that this thread would be taken from, if there is one."""
    campaign = await engine.campaign_at(request.place)
    if (meta := others.get(campaign or 0)) is None:
        return None
    if request.place.channel in meta.channels:
        raise Refusal(f"{meta.name} is played here. Use another channel, or have its GM run /campaign unlink.")
    if meta.member_of(request.user) not in meta.gms:
        raise Refusal(f"This thread is part of {meta.name}, and only a GM of that campaign can take it over.")
    return campaign


async def unlink(engine: Engine, request: Request) -> Outcome:
    async with engine.lock("server", request.guild or 0):
        outcome = await engine.play(request, campaigns.unlink)
        engine.store.campaigns.forget_links()
        return outcome


async def delete(engine: Engine, request: Request) -> Outcome:
    """The Confirm button. The export went out with the question, and goes out again as it now stands."""
    async with engine.lock("server", request.guild or 0), engine.open(request) as ctx:
        file, name = await exporting.export_file(ctx), ctx.meta.name
        await engine.store.campaigns.delete(ctx.saved.id)
    await engine.store.retention.scrub()
    answer = Notice(f"{name} is deleted. /campaign import brings it back from this file.", files=[file])
    farewell = Notice(f"The campaign {name} has been deleted, and its channels are free.")
    return Outcome(answer, private=True, posts=[(request.place.channel, farewell)])


async def lose_channel(engine: Engine, campaign: int | None, channel: int) -> None:
    """A channel or thread was deleted or taken over. A fight in it waits for `/fight start` somewhere else."""
    if campaign is None:
        return
    try:
        async with engine.lock("campaign", campaign):
            if (saved := await engine.store.campaigns.load(campaign)) and (meta := _without(saved, channel)):
                await engine.store.campaigns.save_meta(campaign, meta.model_dump_json())
    except StorageFailure as failure:  # whatever lost the channel has happened, and must not be reported as refused
        log.warning("Could not note that channel %s has left its campaign: %s", channel, failure)


def _without(saved: Saved, channel: int) -> CampaignMeta | None:
    """The head as it should be now, unless that channel meant nothing to it."""
    meta = CampaignMeta.model_validate_json(saved.meta)
    venues = GAMES[meta.system].draft(saved).records["venues"].values()
    played_in = [place.channel for place in (meta.last_played, *(venue.place for venue in venues)) if place]
    if not meta.channels.pop(channel, None) and channel not in played_in:
        return None
    meta.lost = [*meta.lost, channel][-LOST_REMEMBERED:]
    return meta
