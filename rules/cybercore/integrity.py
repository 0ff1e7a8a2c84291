"""Whether a Cybercore world that came from outside is whole."""

from rules import integrity, limits
from rules.cybercore.building import check_caps
from rules.cybercore.fighters import Character
from rules.cybercore.world import Cybercore
from rules.integrity import require


def verify(world: Cybercore) -> None:
    integrity.verify(world)
    limits.WEAPONS.check(len(world.weapons))
    for weapon in world.weapons.values():
        holder = world.characters.get(weapon.holder or 0)
        require(
            weapon.holder is None or (holder and weapon.id in holder.familiarity),
            f"{weapon.name}'s holder does not list it",
        )
    for character in world.characters.values():
        _verify_character(world, character)
    for waiting in world.waiting.values():
        attacker = world.characters.get(waiting.plan.attacker)
        sound = waiting.roll.natural in waiting.roll.d100s and waiting.plan.upgrade and waiting.held
        require(attacker and attacker.undecided == waiting.id and sound, f"the waiting attack {waiting.id} is nobody's")


def _verify_character(world: Cybercore, character: Character) -> None:
    name = character.name
    check_caps(character)
    limits.OWN_WEAPONS.check(len(character.familiarity))
    require(all(weapon in world.weapons for weapon in character.familiarity), f"{name} lists a weapon that is missing")
    held = world.held(character)
    integrity.require_distinct((weapon.name for weapon in held), f"{name}'s weapons")
    require(
        character.equipped in (None, *(weapon.id for weapon in held)), f"{name} does not hold their equipped weapon"
    )
    require(character.undecided is None or character.undecided in world.waiting, f"{name}'s waiting attack is missing")
