"""Property Tuning, the Engineering ability that took the place of Module Familiarity."""

from typing import Literal

from rules import names
from rules.cybercore.fighters import Character
from rules.cybercore.weapon import MEASURABLE, Property, Weapon
from rules.cybercore.world import Cybercore
from rules.refusal import Refusal, Remedy
from rules.wording import series

CORE, TIER = "Engineering", 2

Payment = Literal["parts", "scrap"]


def tune(world: Cybercore, engineer: Character, weapon: Weapon, typed: str, pay: Payment) -> Property:
    if engineer.core != CORE or engineer.core_tier < TIER:
        raise Refusal(
            f"Property Tuning takes the {CORE} Core at Tier {TIER}, which is the stat core_tier.", Remedy("set", "stat")
        )
    if world.fights:
        raise Refusal("Property Tuning takes a Lockdown, and a fight is running. Wait until it is over.")
    if not weapon.properties:
        raise Refusal(f"{weapon.name} has no property to tune.", Remedy("add", "property"))
    found = weapon.properties[
        names.find(typed, dict(enumerate(map(str, weapon.properties))), f"property of {weapon.name}")
    ]
    if found.name not in MEASURABLE:
        raise Refusal(f"{found.name} is not measurable. Only {series(MEASURABLE)} can be tuned.")
    if not found.value:
        raise Refusal(f"{found.name} has no number to double.", Remedy("edit", "property"))
    if found.tuned:
        raise Refusal(f"{found} has been tuned already, and a property is tuned only once.")
    if not weapon.quality:
        raise Refusal(f"Tuning costs 1 Quality, and {weapon.name} has none left.")
    if not getattr(engineer, pay):
        raise Refusal(f"Tuning costs 1 of {pay}, and {engineer.name} has none.", Remedy("set", "stat"))
    setattr(engineer, pay, getattr(engineer, pay) - 1)
    weapon.quality -= 1
    found.value, found.tuned = found.value * 2, True
    return found
