"""One action in progress: its request, its private copy of the campaign, and what it will say."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Generic, TypeVar, TypeVarTuple, cast

from bot.commands.game import AnyGame
from bot.engine.draft import Records
from bot.engine.messages import Listing, Outcome, Result
from bot.engine.meta import CampaignMeta
from bot.engine.outbox import Outbox
from bot.engine.request import Place, Request
from bot.engine.state import ONLY, FightChannel, Player, Session
from bot.engine.summary import Summary
from bot.store import Store
from bot.store.records import Change, Commit, Entry, Saved, Status, pack
from rules import names
from rules.combatant import Combatant, NonPlayer
from rules.dice import Dice, Rng
from rules.dice.source import parse_faces
from rules.model import M, parse
from rules.world import AnyWorld

W_co = TypeVar("W_co", bound=AnyWorld, covariant=True)

T = TypeVar("T")
Ts = TypeVarTuple("Ts")
LARGE_CAMPAIGN_BYTES, LONG_OPTIONS = 100_000, 300
COMMON_OPTIONS = frozenset({"character", "dice", "force", "say"})
"""Options that mean the same on every command, so no form lists them."""


class ActionContext(Generic[W_co]):
    def __init__(
        self, request: Request, saved: Saved, meta: CampaignMeta, game: AnyGame, store: Store, rng: Rng
    ) -> None:
        self.request, self.saved, self.meta, self.game, self.store = request, saved, meta, game, store
        self.draft = game.draft(saved)
        self.fight_channels: Records[FightChannel] = self.draft.records["venues"]
        self.players: Records[Player] = self.draft.records["players"]
        self.world = cast(W_co, game.open(self.draft, meta))
        self.member = meta.member_of(request.user)
        self.is_gm = self.member in meta.gms
        self.in_gm_channel = meta.role_of(request.place) == "gm"
        self.dice = Dice(rng)
        self.outbox = Outbox()
        self.summary = Summary()
        self.statuses: dict[int, Status] = {}
        self.narration = names.one_line(request.options.get("say", "")) or None
        self.subject: int | None = None
        """The character that the action is about, once looked up or as a page button names it."""
        self.page = 0
        self.all_sent: Callable[[], Awaitable[None]]
        """Returns once every earlier action's cards are posted, and so known to the store."""
        self.refusal_hint = ""
        """Added to any refusal from here on."""
        typed = sum(len(value) for value in request.options.values() if isinstance(value, str))
        self.heavy = saved.size > LARGE_CAMPAIGN_BYTES or typed > LONG_OPTIONS

    async def compute(self, work: Callable[[*Ts], T], *args: *Ts) -> T:
        """Work that could keep other tables waiting runs in a thread. The lock keeps this table's own out."""
        return await asyncio.to_thread(work, *args) if self.heavy else work(*args)

    def restore(self, snapshot: list[Change]) -> None:
        self.draft.restore(snapshot)
        self.world = cast(W_co, self.game.open(self.draft, self.meta))

    @property
    def session(self) -> Session:
        sessions: Records[Session] = self.draft.records["session"]
        return sessions.get(ONLY) or Session()

    # What was asked

    def form(self, model: type[M], *leaving_out: str) -> M:
        """The command's options, validated. One that the form lacks is refused as the other game's."""
        skipped = COMMON_OPTIONS.union(leaving_out)
        return parse(model, {name: value for name, value in self.request.options.items() if name not in skipped})

    def take_typed_dice(self) -> None:
        if "dice" in self.request.options:
            self.dice = Dice(self.dice.rng, parse_faces(self.request.options["dice"]))

    @property
    def force(self) -> bool:
        return bool(self.request.options.get("force"))

    # Who may see what

    @property
    def sees_all(self) -> bool:
        """Whether a GM is asking in the GM channel, where nothing is hidden."""
        return self.is_gm and self.in_gm_channel

    def conceals(self, who: Combatant | None) -> bool:
        """Whether players are kept from this combatant's numbers."""
        return isinstance(who, NonPlayer) and not self.world.settings.house.open_npcs

    # What to say

    def place_of(self, fight: int | None) -> Place | None:
        """Where a fight is played, unless that channel has left the campaign."""
        venue = None if fight is None else self.fight_channels.get(fight)
        return venue.place if venue and self.meta.hosts(venue.place) else None

    def post_in_fight(self, fight: int | None) -> None:
        """Send what this action makes public to a fight's channel, if there is a fight."""
        if place := self.place_of(fight):
            self.outbox.play_place, self.meta.last_fight = place, fight

    def announce_about(self, about: Combatant, result: Result, full: Result | None = None) -> None:
        """Announce something about a combatant, unless they are off stage, where it is for the GM alone."""
        if isinstance(about, NonPlayer) and not about.on_stage:
            self.reply_secret(full or result)
        else:
            self.post_in_fight(about.fight)
            self.announce(result, full)

    def announce(self, result: Result, full: Result | None = None) -> None:
        """Tell the players. `full` is the same with its hidden numbers."""
        self.outbox.public.append(result)
        self.outbox.full += [full] if full else []
        self.summary.public.append(result.line)

    def announce_also(self, result: Result, fight: int | None) -> None:
        """Tell the players of something that this action set off, beside its own answer."""
        self.outbox.asides.append((self.place_of(fight), result))
        self.summary.public.append(result.line)

    def reply(self, result: Result) -> None:
        """Answer where the command was typed, and nowhere else."""
        if isinstance(result, Listing):
            result = replace(result, page=self.page, source=(self.request.command, self.subject or 0))
        self.outbox.reply = result

    def reply_secret(self, result: Result) -> None:
        """Answer with something that players may not see."""
        self.reply(result)
        self.outbox.secret = True
        self.summary.secret = result.line

    def reply_private(self, result: Result) -> None:
        """Answer the caller alone, even in the GM channel."""
        self.reply(result)
        self.outbox.ephemeral = True

    # The end

    def to_commit(self, before: list[Change], after: list[Change], *, undoable: bool, member: int | None) -> Commit:
        request, event = self.request, self.summary
        event.final = event.final or bool(self.dice.rolled)
        if event.orders or event.origin is not None:
            event.faces = self.dice.rolled
        if self.outbox.play_place and self.meta.is_for_everyone(self.outbox.play_place):
            self.meta.last_played = self.outbox.play_place
        text = event.to_json()
        entry = Entry(self.saved.seq + 1, request.id, request.at, member, request.command, text, self.narration)
        return Commit(entry, self.meta.model_dump_json(), after, pack(before) if undoable else None, self.statuses)

    def set_stage(self) -> None:
        here = self.request.place
        self.outbox.play_place = self.outbox.play_place or (here if self.meta.hosts(here) else self.meta.play_place)

    def to_outcome(self, seq: int) -> Outcome:
        outcome = self.outbox.route(self.request.place, sees_all=self.sees_all, in_gm_channel=self.in_gm_channel)
        outcome.campaign, outcome.seq = self.saved.id, seq
        outcome.heavy = self.heavy
        return outcome


Context = ActionContext[AnyWorld]
