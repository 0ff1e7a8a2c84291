"""Autocomplete for Cybercore's options."""

from collections.abc import Iterable

from bot.table import lookup
from bot.table.cybercore import CyberAct, weapons
from bot.table.results import Choice
from rules.cybercore.tables import CORES, SKILLS
from rules.cybercore.weapon import FLAGS, MEASURABLE


def cores(act: CyberAct) -> Iterable[str]:
    return CORES


def skills(act: CyberAct) -> Iterable[str]:
    return SKILLS


def properties(act: CyberAct) -> Iterable[str]:
    return FLAGS + MEASURABLE


def held_weapons(act: CyberAct) -> Iterable[Choice]:
    character = lookup.character(act)
    return [
        Choice(weapon.name, weapon.name, f"familiarity {character.familiarity_with(weapon.id)}")
        for weapon in act.world.held(character)
    ]


def loose_weapons(act: CyberAct) -> Iterable[str]:
    return weapons.labels(weapons.loose(act), lookup.character(act)).values()


def deletable_weapons(act: CyberAct) -> Iterable[str]:
    character = lookup.character(act)
    return weapons.labels(weapons.deletable(act, character), character).values()


def known_weapons(act: CyberAct) -> Iterable[str]:
    character = lookup.character(act, act.request.options.get("who"))
    return weapons.labels(act.world.known_weapons(character), character).values()
