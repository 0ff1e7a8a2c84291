"""A D6 character's weapons, armor and defense."""

from typing import Annotated, Literal

from bot.commands import acting
from bot.commands.d6 import D6Context, options
from bot.commands.options import Whose
from bot.engine.command import Command, Does, Who
from bot.engine.messages import Result
from bot.engine.options import Option
from rules import names
from rules.d6 import Character, Npc, building
from rules.d6.codes import parse_rating
from rules.d6.fighters import Weapon

NO_WEAPON = "none"


class WeaponChanged(Result):
    how: Literal["added", "equipped", "dropped"]
    character: Character
    weapon: Weapon | None


class ArmorSet(Result):
    character: Character


class DefenseSet(Result):
    who: Character | Npc


def find_weapon(character: Character, typed: str) -> Weapon:
    known = dict(enumerate(weapon.name for weapon in character.weapons))
    return character.weapons[names.find(typed, known, f"weapon of {character.name}", "/d6 weapon adds one.")]


@Command("d6 weapon", "Add a weapon, or change the one of that name", Who.EDITOR, Does.CHANGE)
def add_weapon(
    ctx: D6Context,
    name: Annotated[str, "The weapon's name"],
    skill: Annotated[str, options.ATTACK_SKILL],
    damage: Annotated[str, "Its damage, such as 4D+1"],
    specialization: Annotated[
        str | None, Option("The specialization that applies to it, such as Sword", options.specializations)
    ] = None,
    character: Whose = None,
) -> None:
    who = acting.character(ctx, character)
    ctx.announce(WeaponChanged("added", who, building.set_weapon(ctx.world, who, name, skill, damage, specialization)))


@Command("d6 equip", "Choose the weapon that you attack with", Who.PLAYER, Does.CHANGE)
def equip(
    ctx: D6Context,
    weapon: Annotated[str, Option("One of your weapons, or none", lambda ctx: [*options.weapons(ctx), NO_WEAPON])],
    character: Whose = None,
) -> None:
    who = acting.character(ctx, character)
    bare = names.key(weapon) == NO_WEAPON and all(names.key(own.name) != NO_WEAPON for own in who.weapons)
    chosen = None if bare else find_weapon(who, weapon)
    who.equipped = chosen.id if chosen else None
    ctx.announce(WeaponChanged("equipped", who, chosen))


@Command("d6 drop", "Take a weapon off your sheet", Who.EDITOR, Does.CHANGE)
def drop(
    ctx: D6Context, weapon: Annotated[str, Option("One of your weapons", options.weapons)], character: Whose = None
) -> None:
    who = acting.character(ctx, character)
    building.drop_weapon(who, dropped := find_weapon(who, weapon))
    ctx.announce(WeaponChanged("dropped", who, dropped))


@Command("d6 armor", "Set your armor, which adds to Fortitude against damage", Who.EDITOR, Does.CHANGE)
def armor(ctx: D6Context, rating: Annotated[str, "Such as 1D+2; 0 for none"], character: Whose = None) -> None:
    who = acting.character(ctx, character)
    who.armor = parse_rating(rating, "armor")
    ctx.announce(ArmorSet(who))


@Command("d6 defense", "Choose the skills that you defend with", Who.PLAYER, Does.CHANGE)
def defense(
    ctx: D6Context,
    skill: Annotated[str, Option("Dodge by default, or Parry, or Gun Fu", options.defense_skills)] = "Dodge",
    plus: options.Plus = None,
    character: Whose = None,
) -> None:
    building.set_defense(ctx.world, who := acting.actor(ctx, character), skill, plus)
    ctx.announce_about(who, DefenseSet(who))
