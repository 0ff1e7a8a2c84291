"""A D6 character's weapons, armor and defense."""

from bot.table import lookup
from bot.table.d6 import D6Act, sheets
from bot.table.results import Notice
from rules import names
from rules.d6 import Character, building, code
from rules.d6.codes import parse_rating
from rules.d6.fighters import Weapon

NO_WEAPON = "none"


def find_weapon(character: Character, typed: str) -> Weapon:
    known = dict(enumerate(weapon.name for weapon in character.weapons))
    return character.weapons[names.find(typed, known, f"weapon of {character.name}", "/d6 weapon adds one.")]


def weapon(act: D6Act, name: str, skill: str, damage: str, specialization: str | None) -> None:
    character = lookup.character(act)
    made = building.set_weapon(act.world, character, name, skill, damage, specialization)
    act.announce(Notice(f"{character.name} now carries {made.name}.", [sheets.weapon_row(character, made)]))


def equip(act: D6Act, typed: str) -> None:
    character = lookup.character(act)
    bare = names.key(typed) == NO_WEAPON and all(names.key(own.name) != NO_WEAPON for own in character.weapons)
    chosen = None if bare else find_weapon(character, typed)
    character.equipped = chosen.id if chosen else None
    act.announce(Notice(f"{character.name} equips {chosen.name}." if chosen else f"{character.name} goes unarmed."))


def drop(act: D6Act, typed: str) -> None:
    character = lookup.character(act)
    building.drop_weapon(character, dropped := find_weapon(character, typed))
    act.announce(Notice(f"{character.name} no longer has {dropped.name}."))


def armor(act: D6Act, rating: str) -> None:
    character = lookup.character(act)
    character.armor = parse_rating(rating, "armor")
    act.announce(Notice(f"{character.name}'s armor is {code(character.armor)}.", [sheets.defenses(character)]))


def defense(act: D6Act, skill: str, plus: str | None) -> None:
    who = lookup.actor(act)
    building.set_defense(act.world, who, skill, plus)
    act.tell(who, Notice(f"{who.name} defends with {sheets.defense(who)}."))
