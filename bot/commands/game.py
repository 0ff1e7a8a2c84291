"""What the commands of both games need from each game."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from bot.engine.draft import Draft
from bot.engine.messages import Button, Result, Row, Section
from bot.engine.meta import CampaignMeta
from bot.engine.state import ONLY, FightChannel, Player, Session
from bot.engine.summary import SavedOrder
from bot.store.records import Change, Saved
from rules.combatant import NonPlayer, PlayerCharacter
from rules.effects import Effect
from rules.house import Settings
from rules.model import Form, Model
from rules.referee import Referee
from rules.turns import Fight
from rules.world import AnyWorld

if TYPE_CHECKING:
    from bot.engine.context import ActionContext

W = TypeVar("W", bound=AnyWorld)
C = TypeVar("C", bound=PlayerCharacter)
N = TypeVar("N", bound=NonPlayer)

OURS = "Trusty's defaults"
"""The label in `/rules` for whatever is not the book's."""


@dataclass(frozen=True, kw_only=True)
class Game(Generic[W, C, N]):
    title: str
    world: type[W]
    settings: type[Settings]
    kinds: Mapping[str, type[Model]]
    """The world's collections, by the name that is also their key in the database and in an export."""
    first_steps: Sequence[Row]

    create_character: Callable[["ActionContext[W]", str], C]
    edit_character: Callable[["ActionContext[W]", C], None]
    referee: Callable[["ActionContext[W]"], Referee[W]]
    headline: Callable[[C], str]
    sheet: Callable[[W, C | N], list[Section]]

    stats: Callable[[C | N], Sequence[str]]
    set_stat: Callable[["ActionContext[W]", C | N, str, Callable[[int], int]], tuple[str, int, int]]
    """Given how to get the new value from the old; returns what to call the stat, and both values."""
    points: str
    """The field that `/gm award` adds to, which is also its option."""

    damage: Callable[["ActionContext[W]", C | N, int], None]
    rest: Callable[[W], str]

    npc: type[N]
    edit_stat_block: Callable[[W, N, Mapping[str, object]], None]
    npc_numbers: Callable[[N], str]
    conditions: Mapping[str, str]
    make_effect: Callable[["ActionContext[W]", str], Effect]

    attack: Callable[["ActionContext[W]"], None]
    strike: Callable[["ActionContext[W]", Sequence[C | N], C | N], None]
    """An attack by each of these in turn on one target, with whatever other options the request has."""
    again: Callable[["ActionContext[W]", Sequence[SavedOrder]], None]
    fix: Callable[["ActionContext[W]", Sequence[SavedOrder]], None]
    turn_controls: Callable[["ActionContext[W]", Fight], list[Button]] = lambda ctx, fight: []
    reopened: Callable[["ActionContext[W]", Sequence[Change]], Awaitable[list[Result]]] | None = None
    """Cards for the decisions that are open again once this snapshot is restored."""

    export: Callable[[W, str, dict[str, Any]], dict[str, Any] | None] = lambda world, kind, item: item
    """Reshapes the plain dump of a record into the export's form, or leaves it out."""
    unpack: Callable[[W, dict[str, Any], str], None] = lambda world, character, where: None
    """The reverse, for a character."""
    verify: Callable[[W], None]
    """Refuses an imported world whose parts do not fit together."""

    odds: Callable[["ActionContext[W]"], Callable[[], Result]]
    """Plans at once, and returns the slow part."""
    topics: Callable[[W], Mapping[str, Sequence[Row | str]]]
    npc_form: type[Form]
    die_sides: int
    tallies: Mapping[str, tuple[str, str]]
    """What a recap counts, with the singular and the plural. The first is what its headline and chart go by."""

    def draft(self, saved: Saved) -> Draft:
        beside: dict[str, type[Model]] = {
            "settings": self.settings,
            "session": Session,
            "players": Player,
            "venues": FightChannel,
        }
        return Draft(saved, {**self.kinds, **beside})

    def open(self, draft: Draft, meta: CampaignMeta) -> W:
        collections = {kind: draft.records[kind] for kind in self.kinds}
        return self.world(settings=draft.records["settings"][ONLY], new_id=meta.new_id, **collections)


AnyGame = Game[Any, Any, Any]
