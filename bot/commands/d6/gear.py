"""A D6 character's weapons, armor and defense."""

from bot.commands import lookup
from bot.commands.d6 import D6Context, sheets
from bot.engine.messages import Notice
from rules import names
from rules.d6 import Character, building, code
from rules.d6.codes import parse_rating
from rules.d6.fighters import Weapon

NO_WEAPON = "none"


def find_weapon(character: Character, typed: str) -> Weapon:
    known = dict(enumerate(weapon.name for weapon in character.weapons))
    return character.weapons[names.find(typed, known, f"weapon of {character.name}", "/d6 weapon adds one.")]


def weapon(ctx: D6Context, name: str, skill: str, damage: str, specialization: str | None) -> None:
    character = lookup.character(ctx)
    made = building.set_weapon(ctx.world, character, name, skill, damage, specialization)
    ctx.announce(Notice(f"{character.name} now carries {made.name}.", [sheets.weapon_row(character, made)]))


def equip(ctx: D6Context, typed: str) -> None:
    character = lookup.character(ctx)
    bare = names.key(typed) == NO_WEAPON and all(names.key(own.name) != NO_WEAPON for own in character.weapons)
    chosen = None if bare else find_weapon(character, typed)
    character.equipped = chosen.id if chosen else None
    ctx.announce(Notice(f"{character.name} equips {chosen.name}." if chosen else f"{character.name} goes unarmed."))


def drop(ctx: D6Context, typed: str) -> None:
    character = lookup.character(ctx)
    building.drop_weapon(character, dropped := find_weapon(character, typed))
    ctx.announce(Notice(f"{character.name} no longer has {dropped.name}."))


def armor(ctx: D6Context, rating: str) -> None:
    character = lookup.character(ctx)
    character.armor = parse_rating(rating, "armor")
    ctx.announce(Notice(f"{character.name}'s armor is {code(character.armor)}.", [sheets.defenses(character)]))


def defense(ctx: D6Context, skill: str, plus: str | None) -> None:
    who = lookup.actor(ctx)
    building.set_defense(ctx.world, who, skill, plus)
    ctx.announce_about(who, Notice(f"{who.name} defends with {sheets.defense(who)}."))
