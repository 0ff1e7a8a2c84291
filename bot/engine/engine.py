"""The one way to read or change a campaign."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

from bot.commands import turn_cards
from bot.commands.games import GAMES
from bot.engine import rights
from bot.engine.context import ActionContext
from bot.engine.messages import Outcome
from bot.engine.meta import CampaignMeta
from bot.engine.ordering import Queues
from bot.engine.request import Place, Request
from bot.engine.rights import Does
from bot.store import Store
from bot.store.records import Commit, size_of
from rules import Refusal
from rules.dice import Rng
from rules.limits import Limit

Action = Callable[[ActionContext[Any]], Awaitable[None] | None]

CAMPAIGN_MB = Limit(40, "MB of sheets in a campaign", "Make room with /npc remove or /character delete.")
"""So that every export can be imported again, and within the host's memory."""
NO_CAMPAIGN = "No campaign is played here. Start one with /campaign create, or add this channel with /campaign link."


class Engine:
    def __init__(self, store: Store, rng: Rng) -> None:
        self.store, self.rng = store, rng
        self.heavy_actions = 0
        self._queues = Queues()
        self._locks: WeakValueDictionary[tuple[str, int], asyncio.Lock] = WeakValueDictionary()

    def lock(self, kind: str, key: int) -> asyncio.Lock:
        """A `server` lock guards its campaigns' names and channels, and is always taken before a `campaign` lock."""
        return self._locks.setdefault((kind, key), asyncio.Lock())

    async def campaign_at(self, place: Place) -> int | None:
        linked_to = self.store.campaigns.linked_to
        return await linked_to(place.channel) or (await linked_to(place.parent) if place.parent else None)

    @asynccontextmanager
    async def open(self, request: Request, campaign: int | None = None) -> AsyncIterator[ActionContext[Any]]:
        """A locked draft of the campaign for someone who has the right to the request. Leaving discards it."""
        campaign = campaign or await self._campaign_for(request)
        async with self.lock("campaign", campaign):
            ctx = await self._begin(request, campaign)
            self.heavy_actions += (heavy := ctx.heavy)
            try:
                yield ctx
            finally:
                ctx.draft.close()
                self.heavy_actions -= heavy

    async def play(self, request: Request, action: Action, campaign: int | None = None) -> Outcome:
        """Load, apply and commit. If anything is raised, nothing has changed."""
        async with self.open(request, campaign) as ctx:
            ctx.take_typed_dice()
            try:
                if (pending := await ctx.compute(action, ctx)) is not None:
                    await pending
            except Refusal as refusal:
                raise refusal.within(after=ctx.refusal_hint) from None
            commit, outcome = await ctx.compute(_finish, ctx, rights.RIGHTS[request.command].does)
            if commit:
                await self.store.campaigns.commit(ctx.saved, commit)
            if commit or not outcome.private:
                self._queues.join(ctx.saved.id, request.ticket)
            return outcome

    async def _campaign_for(self, request: Request) -> int:
        campaign = await self.campaign_at(request.place)
        if request.campaign is not None and request.campaign != campaign:
            raise Refusal("That button belongs to a campaign that is no longer played in this channel.")
        if campaign is None:
            raise Refusal(NO_CAMPAIGN)
        return campaign

    async def _begin(self, request: Request, campaign: int) -> ActionContext[Any]:
        saved = await self.store.campaigns.load(campaign)
        if saved is None:
            raise Refusal(NO_CAMPAIGN)
        meta = CampaignMeta.model_validate_json(saved.meta)
        if request.place.channel in meta.lost and await self.campaign_at(request.place) == campaign:
            meta.regain(request.place.channel)  # it was handed back
        ctx: ActionContext[Any] = ActionContext(request, saved, meta, GAMES[meta.system], self.store, self.rng)
        rights.check(ctx)
        ctx.heavy |= request.command in rights.HEAVY
        ctx.all_sent = partial(self._queues.wait_for_all, campaign)
        return ctx


def _finish(ctx: ActionContext[Any], does: Does) -> tuple[Commit | None, Outcome]:
    ctx.set_stage()
    if does is Does.READ or not (ctx.summary.public or ctx.summary.secret):
        return None, ctx.to_outcome(seq=0)
    before, after = ctx.draft.differences()
    growth = sum(size_of(new.body) - size_of(old.body) for old, new in zip(before, after, strict=True))
    if growth > 0 and does is Does.CHANGE:
        CAMPAIGN_MB.check((ctx.saved.size + growth) // 10**6 + 1)
    turn_cards.keep_current(ctx, after)
    commit = ctx.to_commit(before, after, undoable=does is Does.CHANGE, member=ctx.meta.enrol(ctx.request.user))
    return commit, ctx.to_outcome(commit.entry.seq)
