"""Cybercore's weapon rules."""

from rules.cybercore.armory import WeaponForm, add_weapon
from rules.cybercore.attacking import attack, decide
from rules.cybercore.building import CharacterForm, create_character
from rules.cybercore.catalogue.teaching import AbilityForm, teach
from rules.cybercore.fighters import Character, Npc
from rules.cybercore.house import HouseRules
from rules.cybercore.plan import Order
from rules.cybercore.referee import Referee
from rules.cybercore.shot import Strike
from rules.cybercore.tricks.buying import grant
from rules.cybercore.weapon import Weapon
from rules.cybercore.world import Cybercore

__all__ = [
    "AbilityForm",
    "Character",
    "CharacterForm",
    "Cybercore",
    "HouseRules",
    "Npc",
    "Order",
    "Referee",
    "Strike",
    "Weapon",
    "WeaponForm",
    "add_weapon",
    "attack",
    "create_character",
    "decide",
    "grant",
    "teach",
]
