"""What the commands of both games need from each game."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from bot.store.records import Change, Saved
from bot.table.draft import Draft
from bot.table.events import SavedOrder
from bot.table.head import Head
from bot.table.results import Button, Result, Row, Section
from bot.table.seating import ONLY, Player, Session, Venue
from rules.combatant import NonPlayer, PlayerCharacter
from rules.effects import Effect
from rules.house import Settings
from rules.model import Form, Model
from rules.referee import Referee
from rules.turns import Fight
from rules.world import AnyWorld

if TYPE_CHECKING:
    from bot.table.act import Act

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

    create_character: Callable[["Act[W]", str], C]
    edit_character: Callable[["Act[W]", C], None]
    referee: Callable[["Act[W]"], Referee[W]]
    headline: Callable[[C], str]
    sheet: Callable[[W, C | N], list[Section]]

    stats: Callable[[C | N], Sequence[str]]
    set_stat: Callable[["Act[W]", C | N, str, Callable[[int], int]], tuple[str, int, int]]
    """Given how to get the new value from the old; returns what to call the stat, and both values."""
    points: str
    """The field that `/gm award` adds to, which is also its option."""

    damage: Callable[["Act[W]", C | N, int], None]
    rest: Callable[[W], str]

    npc: type[N]
    edit_stat_block: Callable[[W, N, Mapping[str, object]], None]
    npc_numbers: Callable[[N], str]
    conditions: Mapping[str, str]
    make_effect: Callable[["Act[W]", str], Effect]

    attack: Callable[["Act[W]"], None]
    strike: Callable[["Act[W]", Sequence[C | N], C | N], None]
    """An attack by each of these in turn on one target, with whatever other options the request has."""
    again: Callable[["Act[W]", Sequence[SavedOrder]], None]
    fix: Callable[["Act[W]", Sequence[SavedOrder]], None]
    turn_controls: Callable[["Act[W]", Fight], list[Button]] = lambda act, fight: []
    reopened: Callable[["Act[W]", Sequence[Change]], Awaitable[list[Result]]] | None = None
    """Cards for the decisions that are open again once this snapshot is restored."""

    export: Callable[[W, str, dict[str, Any]], dict[str, Any] | None] = lambda world, kind, item: item
    """Reshapes the plain dump of a record into the export's form, or leaves it out."""
    unpack: Callable[[W, dict[str, Any], str], None] = lambda world, character, where: None
    """The reverse, for a character."""
    verify: Callable[[W], None]
    """Refuses an imported world whose parts do not fit together."""

    odds: Callable[["Act[W]"], Callable[[], Result]]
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
            "venues": Venue,
        }
        return Draft(saved, {**self.kinds, **beside})

    def open(self, draft: Draft, head: Head) -> W:
        collections = {kind: draft.shelves[kind] for kind in self.kinds}
        return self.world(settings=draft.shelves["settings"][ONLY], new_id=head.new_id, **collections)


AnyGame = Game[Any, Any, Any]
