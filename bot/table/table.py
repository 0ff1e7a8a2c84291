"""The one way to read or change a campaign."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

from bot.store import Store
from bot.store.records import Commit, size_of
from bot.table import rights, turn_cards
from bot.table.act import Act
from bot.table.games import GAMES
from bot.table.head import Head
from bot.table.ordering import Queues
from bot.table.request import Place, Request
from bot.table.results import Outcome
from bot.table.rights import Does
from rules import Refusal
from rules.dice import Rng
from rules.limits import Limit

Action = Callable[[Act[Any]], Awaitable[None] | None]

CAMPAIGN_MB = Limit(40, "MB of sheets in a campaign", "Make room with /npc remove or /character delete.")
"""So that every export can be imported again, and within the host's memory."""
NO_CAMPAIGN = "No campaign is played here. Start one with /campaign create, or add this channel with /campaign link."


class Table:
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
    async def open(self, request: Request, campaign: int | None = None) -> AsyncIterator[Act[Any]]:
        """A locked draft of the campaign for someone who has the right to the request. Leaving discards it."""
        campaign = campaign or await self._campaign_for(request)
        async with self.lock("campaign", campaign):
            act = await self._begin(request, campaign)
            self.heavy_actions += (heavy := act.heavy)
            try:
                yield act
            finally:
                act.draft.close()
                self.heavy_actions -= heavy

    async def play(self, request: Request, action: Action, campaign: int | None = None) -> Outcome:
        """Load, apply and commit. If anything is raised, nothing has changed."""
        async with self.open(request, campaign) as act:
            act.take_typed_dice()
            try:
                if (pending := await act.compute(action, act)) is not None:
                    await pending
            except Refusal as refusal:
                raise refusal.within(after=act.refusal_hint) from None
            commit, outcome = await act.compute(_finish, act, rights.RIGHTS[request.command].does)
            if commit:
                await self.store.campaigns.commit(act.saved, commit)
            if commit or not outcome.private:
                self._queues.join(act.saved.id, request.ticket)
            return outcome

    async def _campaign_for(self, request: Request) -> int:
        campaign = await self.campaign_at(request.place)
        if request.campaign is not None and request.campaign != campaign:
            raise Refusal("That button belongs to a campaign that is no longer played in this channel.")
        if campaign is None:
            raise Refusal(NO_CAMPAIGN)
        return campaign

    async def _begin(self, request: Request, campaign: int) -> Act[Any]:
        saved = await self.store.campaigns.load(campaign)
        if saved is None:
            raise Refusal(NO_CAMPAIGN)
        head = Head.model_validate_json(saved.head)
        if request.place.channel in head.lost and await self.campaign_at(request.place) == campaign:
            head.regain(request.place.channel)  # it was handed back
        act: Act[Any] = Act(request, saved, head, GAMES[head.system], self.store, self.rng)
        rights.check(act)
        act.heavy |= request.command in rights.HEAVY
        act.all_sent = partial(self._queues.wait_for_all, campaign)
        return act


def _finish(act: Act[Any], does: Does) -> tuple[Commit | None, Outcome]:
    act.set_stage()
    if does is Does.READ or not (act.event.public or act.event.secret):
        return None, act.to_outcome(seq=0)
    before, after = act.draft.differences()
    growth = sum(size_of(new.body) - size_of(old.body) for old, new in zip(before, after, strict=True))
    if growth > 0 and does is Does.CHANGE:
        CAMPAIGN_MB.check((act.saved.size + growth) // 10**6 + 1)
    turn_cards.keep_current(act, after)
    commit = act.to_commit(before, after, undoable=does is Does.CHANGE, member=act.head.enrol(act.request.user))
    return commit, act.to_outcome(commit.entry.seq)
