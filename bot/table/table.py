"""The one way to read or change a campaign."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import Any
from weakref import WeakValueDictionary

from bot.store import Store
from bot.table import rights, turn_cards
from bot.table.act import Act
from bot.table.games import GAMES
from bot.table.head import Head
from bot.table.request import Place, Request
from bot.table.results import Outcome
from bot.table.rights import Does
from rules import Refusal
from rules.dice import Rng

Action = Callable[[Act[Any]], Awaitable[None] | None]

NO_CAMPAIGN = "No campaign is played here. Start one with /campaign create, or add this channel with /campaign link."


class Table:
    def __init__(self, store: Store, rng: Rng) -> None:
        self.store, self.rng = store, rng
        self.while_saving: Callable[[Outcome], None] = lambda outcome: None
        """Called while a lone commit waits for the disk. It must send nothing, since the commit can still fail."""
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
            yield await self._begin(request, campaign)

    async def play(self, request: Request, action: Action, campaign: int | None = None) -> Outcome:
        """Load, apply and commit. If anything is raised, nothing has changed."""
        campaign = campaign or await self._campaign_for(request)
        async with self.lock("campaign", campaign):
            act = await self._begin(request, campaign)
            act.take_typed_dice()
            try:
                if (pending := action(act)) is not None:
                    await pending
            except Refusal as refusal:
                raise Refusal(f"{refusal} {act.refusal_hint}".strip()) from None
            return await self._finish(act, rights.RIGHTS[request.command].does)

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
        head = saved.parsed.pop(saved.head, None) or Head.model_validate_json(saved.head)
        if request.place.channel in head.lost and await self.campaign_at(request.place) == campaign:
            head.regain(request.place.channel)  # it was handed back
        act: Act[Any] = Act(request, saved, head, GAMES[head.system], self.store, self.rng)
        rights.check(act)
        return act

    async def _finish(self, act: Act[Any], does: Does) -> Outcome:
        act.set_stage()
        if does is Does.READ or not (act.event.public or act.event.secret):
            return act.to_outcome(seq=0)
        before, after, parsed = act.draft.differences()
        turn_cards.keep_current(act, after)
        commit = act.to_commit(before, after, undoable=does is Does.CHANGE, member=act.head.enrol(act.request.user))
        outcome = act.to_outcome(commit.entry.seq)
        if self.store.campaigns.is_idle:
            asyncio.get_running_loop().call_soon(self.while_saving, outcome)
        await self.store.campaigns.commit(act.saved, commit)
        act.saved.keep_parsed({commit.head: act.head, **parsed})
        return outcome
