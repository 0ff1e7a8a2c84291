"""Typing in a sheet or a stat block, and a character's weapons and defense."""

import re
from typing import Annotated

from rules import limits, names
from rules.d6.advancement import NATIVE_LEVEL, add_specialization, set_level
from rules.d6.codes import DIE, parse_rating
from rules.d6.combining import GUARDED, Attempt, skill_parts
from rules.d6.fighters import Character, Npc, Weapon
from rules.d6.naming import find_skill
from rules.d6.world import D6
from rules.model import Form
from rules.refusal import Refusal, Remedy, blaming
from rules.wording import quoted

_SEPARATOR = re.compile(r"[,;\n](?![^(]*\))")
_CODE_IN_A_NAME = re.compile(r"[^:\s]\s[0-9]+[dD]6?\b")  # but a field may start with one, as 3D Printing does
_ENTRY = re.compile(r"(?P<skill>.+?)[\s:=]+(?P<code>[0-9]+\s*[dD][0-9\s+-]*?)\s*(?:\((?P<specializations>[^()]*)\))?")


class NpcForm(Form):
    skills: Annotated[str | None, "Such as: Dodge 3D, Fortitude 2D+1"] = None
    attack: Annotated[str | None, "Its attack skill; its best by default"] = None
    damage: Annotated[str | None, "Its damage; 3D by default"] = None
    armor: Annotated[str | None, "Its armor, such as 1D"] = None


def create_character(world: D6, name: str, skills: str | None = None) -> Character:
    """With `skills`, the character is a finished one: they cost nothing, and no starting pips are left."""
    character = Character(id=world.new_id(), name=name, pips=0 if skills else world.house.starting_dice * DIE)
    write_skills(world, character, skills or "")
    world.characters[character.id] = character
    return character


def write_skills(world: D6, who: Character | Npc, typed: str) -> None:
    """From a list such as `Dodge 3D, Perform: Dance 4D (Ballet)`. Skills that it leaves out stay as they are."""
    seen = set()
    for item in filter(None, map(str.strip, _SEPARATOR.split(names.plain(typed)))):
        if not (match := _ENTRY.fullmatch(names.one_line(item))):
            raise Refusal(f"Give each skill with its dice, such as Dodge 3D+1. I cannot read {quoted(item)}.")
        if _CODE_IN_A_NAME.search(match["skill"]):
            raise Refusal(f"Put commas between the skills in {quoted(item)}.")
        skill = find_skill(world, match["skill"], who, learning=True).name
        if skill in seen:
            raise Refusal(f"{skill} is listed twice. Keep one.")
        seen.add(skill)
        native = isinstance(who, Character) and skill == who.native
        set_level(who, skill, parse_rating(match["code"], skill, NATIVE_LEVEL if native else DIE))
        if isinstance(who, Character):
            who.paid.pop(skill, None)
        if match["specializations"] is not None:
            who.specializations = [own for own in who.specializations if own.skill != skill]
            for name in names.split(match["specializations"]):
                add_specialization(who, skill, name)


def edit_npc(world: D6, npc: Npc, form: NpcForm) -> None:
    with blaming("skills"):
        write_skills(world, npc, form.skills or "")
    if form.attack is not None:
        with blaming("attack"):
            npc.attack = _attack_skill(world, form.attack, npc)
    elif not npc.is_trained(npc.attack):
        fighting = [skill for skill in npc.skills if world.named(skill).attacks]
        npc.attack = max(fighting, key=npc.level, default=npc.attack)
    for stat, typed in form.given("skills", "attack").items():
        with blaming(stat):
            setattr(npc, stat, parse_rating(typed, stat))


def _attack_skill(world: D6, typed: str, who: Character | Npc) -> str:
    skill = find_skill(world, typed, who, learning=True)
    if not skill.attacks:
        raise Refusal(f"{skill.name} is no attack skill. Name a Weapons style or a Martial Art.")
    return skill.name


def set_weapon(
    world: D6, character: Character, name: str, skill: str, damage: str, specialization: str | None
) -> Weapon:
    """A new weapon, or new numbers for the one of that name. It is equipped if nothing else is."""
    same = names.exact(name, {weapon.id: weapon.name for weapon in character.weapons})
    weapon = Weapon(
        id=same[0] if same else world.new_id(),
        name=names.clean(name),
        skill=_attack_skill(world, skill, character),
        damage=parse_rating(damage, "damage"),
        specialization=names.clean(specialization or "") if names.unless_none(specialization) else None,
    )
    character.weapons = [*(other for other in character.weapons if other.id != weapon.id), weapon]
    advice = Remedy("remove", "D6 weapon")
    limits.OWN_WEAPONS._replace(advice=advice).check(len(character.weapons))
    limits.WEAPONS._replace(advice=advice).check(sum(len(other.weapons) for other in world.characters.values()))
    character.equipped = character.equipped or weapon.id
    return weapon


def drop_weapon(character: Character, weapon: Weapon) -> None:
    character.weapons.remove(weapon)
    if character.equipped == weapon.id:
        character.equipped = None


def set_defense(world: D6, who: Character | Npc, skill: str, plus: str | None) -> None:
    first, second = (
        find_skill(world, skill, who),
        find_skill(world, plus or "", who) if names.unless_none(plus) else None,
    )
    if first.name not in GUARDED and not (first.style and first.style.defense is not None):
        raise Refusal(f"A defense starts from Dodge, Parry or Gun Fu. Give {first.name} as plus.")
    if second and second.skill.untrained == "forbidden":
        raise Refusal(f"{second.name} cannot be part of a standing defense. Pick another for plus.")
    skill_parts(world, Attempt(who, first, second))  # refuses a pair that could not be rolled
    who.defense, who.defense_plus = first.name, second.name if second else None
