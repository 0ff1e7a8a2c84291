"""Everything that the rules know about one campaign."""

import itertools
from collections.abc import Callable, Iterator, MutableMapping
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from rules.combatant import NonPlayer, PlayerCharacter
from rules.house import Settings

C_co = TypeVar("C_co", bound=PlayerCharacter, covariant=True)
N_co = TypeVar("N_co", bound=NonPlayer, covariant=True)
S_co = TypeVar("S_co", bound=Settings, covariant=True)


@dataclass(kw_only=True)
class World(Generic[C_co, N_co, S_co]):
    """Things by id. Plain dicts do, and so do mappings that load a thing when it is first asked for."""

    settings: S_co
    characters: MutableMapping[int, C_co] = field(default_factory=dict)
    npcs: MutableMapping[int, N_co] = field(default_factory=dict)
    new_id: Callable[[], int] = field(default_factory=lambda: itertools.count(1).__next__)

    def __getitem__(self, who: int) -> C_co | N_co:
        return self.characters[who] if who in self.characters else self.npcs[who]

    def get(self, who: int | None) -> C_co | N_co | None:
        return None if who is None else self.characters.get(who) or self.npcs.get(who)

    def everyone(self) -> Iterator[C_co | N_co]:
        yield from self.characters.values()
        yield from self.npcs.values()


AnyWorld = World[PlayerCharacter, NonPlayer, Settings]
