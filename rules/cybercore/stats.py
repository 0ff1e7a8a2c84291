"""Setting one number on a character or an NPC."""

from rules.cybercore.building import check_caps
from rules.cybercore.damage import fall
from rules.cybercore.fighters import Character, Npc
from rules.cybercore.world import Cybercore
from rules.model import assign

_SHARED = ("tl", "dr", "hits", "max_hits", "grit", "max_grit")
CHARACTER_STATS = (*_SHARED, "rank", "sp", "energy", "max_energy", "specialty", "core_tier", "parts", "scrap")
NPC_STATS = (*_SHARED, "accuracy", "damage")


def set_stat(world: Cybercore, fighter: Character | Npc, stat: str, value: int) -> None:
    changes = {stat: value}
    if stat.startswith("max_"):
        # A full pool stays full, and none may be over its new maximum.
        pool = stat.removeprefix("max_")
        was_full = getattr(fighter, pool) == getattr(fighter, stat)
        changes[pool] = max(value if was_full else min(getattr(fighter, pool), value), 0)
    assign(fighter, changes)
    if fighter.down:
        fall(world, fighter)
    if isinstance(fighter, Character):
        check_caps(fighter)
