"""Whether a world that came from outside is whole: every id that it holds leads where it should."""

from collections.abc import Iterable

from rules import limits, names
from rules.refusal import Refusal
from rules.turns import Fight, Seat
from rules.world import AnyWorld


def require(holds: object, problem: str) -> None:
    if not holds:
        raise Refusal(f"{problem}.")


def require_distinct(spellings: Iterable[str], what: str) -> None:
    seen = set()
    for name in spellings:
        require(
            names.key(name) not in seen and names.clean(name) == name,
            f"the name {name} is repeated or untidy among {what}",
        )
        seen.add(names.key(name))


def verify(world: AnyWorld) -> None:
    limits.CHARACTERS.check(len(world.characters))
    limits.NPCS.check(len(world.npcs))
    limits.STAT_BLOCKS.check(len(world.stat_blocks))
    require_distinct((who.name for who in world.everyone()), "the characters and NPCs")
    require_distinct((block.name for block in world.stat_blocks.values()), "the stat blocks")
    for block in world.stat_blocks.values():
        require(block.fight is None, f"the stat block {block.name} is in a fight")
    for npc in world.npcs.values():
        require(
            npc.on_stage or (npc.group and npc.fight is None), f"{npc.name} is off stage, but in no group or in a fight"
        )
    for who in world.everyone():
        seated = who.fight in world.fights and any(seat.who == who.id for seat in world.fights[who.fight or 0].seats)
        require(who.fight is None or seated, f"{who.name} is in a fight that has no seat for them")
    for fight in world.fights.values():
        _verify_fight(world, fight)


def _verify_fight(world: AnyWorld, fight: Fight) -> None:
    def is_sound(seat: Seat) -> bool:
        who = world.get(seat.who)
        return who is not None and who.fight == fight.id and seat.who in fight.initiative

    seated = {seat.who for seat in fight.seats}
    require(set(fight.late) <= set(fight.acted), f"fight {fight.id} has a latecomer who has not been passed over")
    require(
        0 < len(seated) == len(fight.seats) and all(map(is_sound, fight.seats)), f"fight {fight.id} has a wrong seat"
    )
    require(
        seated - set(fight.acted) >= set(fight.acting), f"in fight {fight.id}, it is the turn of someone who has none"
    )
