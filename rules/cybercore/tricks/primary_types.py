"""The damage type that a trick of familiarity adds its Hit to, where a weapon has several."""

from rules import names
from rules.cybercore.fighters import Character
from rules.cybercore.tricks import requirements
from rules.cybercore.tricks.table import Trick
from rules.cybercore.world import Cybercore
from rules.refusal import Refusal
from rules.wording import series


def unchosen_types(world: Cybercore, character: Character, trick: Trick) -> dict[int, list[str]]:
    """By weapon, the damage types that a trick of familiarity still has to pick a primary from."""
    bonded = [
        weapon for weapon in world.held(character) if trick.familiarity and requirements.suits(trick, character, weapon)
    ]
    return {w.id: w.damage_types for w in bonded if len(w.damage_types) > 1 and w.id not in character.primary_types}


def choose_primary_type(world: Cybercore, character: Character, trick: Trick, typed: str | None) -> str | None:
    """The choice holds for every such weapon that has that type, for good."""
    unchosen = unchosen_types(world, character, trick)
    offered = list(dict.fromkeys(kind for kinds in unchosen.values() for kind in kinds))
    if not offered:
        return None
    if not typed:
        raise Refusal(f"Say with choice which damage type is the primary one: {series(offered, 'or')}.")
    kind = names.pick(typed, offered, "damage type on that weapon")
    character.primary_types |= {weapon: kind for weapon, kinds in unchosen.items() if kind in kinds}
    return kind
