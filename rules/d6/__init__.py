"""A D6 skill game without attributes."""

from rules.d6.attacking import Order, Referee, Strike, attack
from rules.d6.building import create_character
from rules.d6.checks import Check, oppose, plan_check, roll_check
from rules.d6.codes import code, parse_code
from rules.d6.combining import Attempt
from rules.d6.fighters import Character, Npc
from rules.d6.house import HouseRules
from rules.d6.naming import find_skill
from rules.d6.world import D6

__all__ = [
    "D6",
    "Attempt",
    "Character",
    "Check",
    "HouseRules",
    "Npc",
    "Order",
    "Referee",
    "Strike",
    "attack",
    "code",
    "create_character",
    "find_skill",
    "oppose",
    "parse_code",
    "plan_check",
    "roll_check",
]
