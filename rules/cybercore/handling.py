"""Actions with a weapon that are not attacks."""

from rules.conduct import Conduct
from rules.cybercore.fighters import Character
from rules.cybercore.tricks import using
from rules.cybercore.weapon import Weapon
from rules.cybercore.world import Cybercore
from rules.refusal import Refusal


def reload(world: Cybercore, character: Character, weapon: Weapon, conduct: Conduct) -> None:
    if weapon.shots is None:
        raise Refusal(f"{weapon.name} does not track ammunition. Give it shots with /weapon edit.")
    before = weapon.shots_left
    weapon.refill()
    if weapon.shots_left == before:
        raise Refusal(f"{weapon.name} is already full.")
    world.take_action(character, 1, conduct)


def change_grip(world: Cybercore, character: Character, weapon: Weapon, conduct: Conduct) -> None:
    if not weapon.has("Bayonet"):
        raise Refusal(f"{weapon.name} has no Bayonet property, so it has one grip. Add it with /weapon edit.")
    drill = using.take_free_action(world, character, "grip")
    world.take_action(character, 0 if drill else 1, conduct)
    conduct.note(f"{drill}: an Extra Action, with no fumble check." if drill else "GM: this calls for a fumble check.")
    weapon.melee_grip = not weapon.melee_grip
