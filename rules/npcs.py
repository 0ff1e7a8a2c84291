"""NPCs coming into a campaign from their stat blocks."""

from collections.abc import Iterable, Iterator
from itertools import count, islice
from typing import TypeVar

from rules import limits, names
from rules.combatant import Combatant, NonPlayer, PlayerCharacter
from rules.house import Settings
from rules.world import AnyWorld, World

N = TypeVar("N", bound=NonPlayer)


def spawn(
    world: World[PlayerCharacter, N, Settings], block: N, copies: int, group: str | None, taken: Iterable[str]
) -> list[N]:
    """Copies of a stat block, numbered where the plain name will not do. With a group, they wait off stage."""
    limits.NPCS.check(len(world.npcs) + copies)
    used = set(map(names.key, taken))
    alone = copies == 1 and not used & {names.key(block.name), names.key(_numbered(block.name, 1))}
    npcs = []
    for name in [block.name] if alone else islice(_free_names(block.name, used), copies):
        npc = block.model_copy(
            update={"id": world.new_id(), "name": name, "group": group, "on_stage": not group}, deep=True
        )
        world.npcs[npc.id] = npc
        npcs.append(npc)
    return npcs


def renumber(world: AnyWorld, who: Combatant) -> None:
    """Free their name for someone else."""
    who.name = next(_free_names(who.name, {names.key(other.name) for other in world.everyone()}))


def _free_names(name: str, used: set[str]) -> Iterator[str]:
    numbered = (_numbered(name, number) for number in count(2 if names.key(name) in used else 1))
    return (candidate for candidate in numbered if names.key(candidate) not in used)


def _numbered(name: str, number: int) -> str:
    return f"{name[: limits.NAME_LENGTH - len(str(number)) - 1].rstrip()} {number}"
