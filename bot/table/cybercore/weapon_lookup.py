"""From typed names to weapons, and the weapons that each command may choose from."""

from collections.abc import Iterable

from bot.table import lookup
from bot.table.cybercore import CyberAct
from rules import names
from rules.cybercore import Character, Weapon, armory


def labels(weapons: Iterable[Weapon], viewer: Character) -> dict[int, str]:
    """Names, with a number on a namesake that the viewer does not hold."""
    weapons = sorted(weapons, key=lambda weapon: (weapon.holder != viewer.id, -viewer.familiarity.get(weapon.id, 0)))
    seen: set[str] = set()
    labelled = {}
    for weapon in weapons:
        labelled[weapon.id] = f"{weapon.name} #{weapon.id}" if names.key(weapon.name) in seen else weapon.name
        seen.add(names.key(weapon.name))
    return labelled


def find(typed: str, among: list[Weapon], viewer: Character) -> Weapon:
    found = names.find(typed, labels(among, viewer), f"weapon for {viewer.name}", "See /weapon list.")
    return next(weapon for weapon in among if weapon.id == found)


def held(act: CyberAct, typed: str | None) -> tuple[Character, Weapon]:
    """The character, and the weapon that they named or else have equipped."""
    character = lookup.character(act)
    if typed is None:
        return character, armory.ready(act.world, character)
    return character, find(typed, act.world.held(character), character)


def loose(act: CyberAct) -> list[Weapon]:
    return [weapon for weapon in act.world.weapons.values() if weapon.holder is None]


def deletable(act: CyberAct, character: Character) -> list[Weapon]:
    return act.world.held(character) + [w for w in loose(act) if act.is_gm or w.id in character.familiarity]


def to_tune(act: CyberAct) -> tuple[Character, list[Weapon]]:
    """The `owner` option's character, or else the engineer, and what they hold."""
    typed = act.request.options.get("owner")
    owner = lookup.any_character(act, typed) if typed else lookup.character(act)
    return owner, act.world.held(owner)
