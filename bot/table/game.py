"""What the commands of both games need from each game."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from bot.table.results import Row, Section
from rules.combatant import NonPlayer, PlayerCharacter
from rules.house import Settings
from rules.model import Model
from rules.world import AnyWorld

if TYPE_CHECKING:
    from bot.table.act import Act

W = TypeVar("W", bound=AnyWorld)
C = TypeVar("C", bound=PlayerCharacter)
N = TypeVar("N", bound=NonPlayer)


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
    delete_character: Callable[[W, C], None]
    headline: Callable[[C], str]
    sheet: Callable[[W, C | N], list[Section]]

    stats: Callable[[C | N], Sequence[str]]
    set_stat: Callable[["Act[W]", C | N, str, Callable[[int], int]], tuple[str, int, int]]
    """Given how to get the new value from the old; returns what to call the stat, and both values."""
    points: str
    """The field that `/gm award` adds to, which is also its option."""

    attack: Callable[["Act[W]"], Awaitable[None] | None]
    again: Callable[["Act[W]", dict[str, Any]], None]

    export: Callable[[W, dict[str, Any]], None]
    """Reshapes the plain dump of a world into the export's form."""


AnyGame = Game[Any, Any, Any]
