"""Making and changing a character or an NPC: the sheet's numbers, and SP in weapon skills."""

import re
from typing import Annotated

from rules import names
from rules.cybercore.bounds import Amount, Flat, MaxHits, Points, Rank, Tl, WeaponHits
from rules.cybercore.damage import fall
from rules.cybercore.fighters import Character, Fighter, Npc
from rules.cybercore.tables import CoreName, find_skill
from rules.cybercore.tricks import buying
from rules.cybercore.world import Cybercore
from rules.model import Form, assign
from rules.refusal import Refusal, Remedy
from rules.wording import quoted

_Hits = Annotated[MaxHits | None, "Cybercore: maximum HITS"]
_Dr = Annotated[Amount | None, "Cybercore: DR"]
_Grit = Annotated[Amount | None, "Cybercore: maximum Grit"]


class CharacterForm(Form):
    core: Annotated[CoreName | None, "Cybercore: the Core; Combat by default"] = None
    rank: Annotated[Rank | None, "Cybercore: Rank, from 1 to 20"] = None
    sp: Annotated[Points | None, "Cybercore: skill points not yet spent"] = None
    skills: Annotated[str | None, "What they already have, such as: slug 12, laser 3. In D6: Dodge 3D, Sneak 2D+1"] = (
        None
    )
    tricks: Annotated[str | None, "Cybercore: tricks that they already have, with commas"] = None
    tl: Annotated[Tl | None, "Cybercore: the TL that attacks on them must reach"] = None
    hits: _Hits = None
    dr: _Dr = None
    grit: _Grit = None
    energy: Annotated[Amount | None, "Cybercore: maximum Energy"] = None


def create_character(world: Cybercore, name: str, form: CharacterForm) -> Character:
    """Skills and tricks on the form are what the character already has, so they cost nothing."""
    character = Character(id=world.new_id(), name=name)
    edit_character(world, character, form)
    world.characters[character.id] = character
    return character


def edit_character(world: Cybercore, character: Character, form: CharacterForm) -> None:
    fill_in(character, form.given("skills", "tricks"))
    if form.skills is not None:
        typed = _parse_skills(form.skills)
        character.skills = {skill: points for skill, points in (character.skills | typed).items() if points}
        buying.check_not_stranded(world, character, typed)
    check_caps(character)
    if form.tricks is not None:
        buying.grant(world, character, form.tricks)


class NpcForm(Form):
    tl: Annotated[Tl | None, "Cybercore: the TL that attacks on it must reach"] = None
    hits: _Hits = None
    dr: _Dr = None
    grit: _Grit = None
    accuracy: Annotated[Flat | None, "Cybercore: what it adds to its d100"] = None
    damage: Annotated[WeaponHits | None, "Cybercore: the Hits that it deals"] = None


def fill_in(fighter: Fighter, given: dict[str, int]) -> None:
    """Apply a form's numbers. A new maximum leaves what was lost or spent as it is."""
    changes = dict(given)
    for stat in given.keys() & {"hits", "grit", "energy"}:
        lost = getattr(fighter, f"max_{stat}") - getattr(fighter, stat)
        changes |= {f"max_{stat}": given[stat], stat: max(given[stat] - lost, 0)}
    assign(fighter, changes)


def check_caps(character: Character) -> None:
    caps = character.caps
    for skill, points in character.skills.items():
        if points > caps.skill_cap:
            raise Refusal(
                f"The {caps.name} Core caps a skill at {caps.skill_cap} SP, and {skill} would have {points}. Use fewer."
            )
    if character.specialty > caps.specialty_cap:
        raise Refusal(f"Specialty in the {caps.name} Core is at most {caps.specialty_cap}.", Remedy("set", "stat"))


def train(character: Character, skill: str, points: int) -> None:
    _check_points(points)
    character.skills[skill] = character.skills.get(skill, 0) + points
    check_caps(character)
    character.spend_sp(points)


def refund(world: Cybercore, character: Character, skill: str, points: int) -> None:
    _check_points(points)
    left = character.skills.get(skill, 0) - points
    if left < 0:
        raise Refusal(f"{character.name} has only {left + points} SP in {skill}. Refund that many or fewer.")
    character.skills = {name: sp for name, sp in (character.skills | {skill: left}).items() if sp}
    buying.check_not_stranded(world, character, [skill])
    assign(character, {"sp": character.sp + points})


def _check_points(points: int) -> None:
    if points < 1:
        raise Refusal(f"points must be at least 1, not {points}.")


def _parse_skills(typed: str) -> dict[str, int]:
    skills = {}
    for item in names.split(names.plain(typed).replace(";", ",")):
        match = re.fullmatch(r"(\D+?)[\s:=+]*([0-9]{1,4})", item)
        if not match or match[1].endswith("-"):
            raise Refusal(f"Give each skill with its SP, such as slug 12, laser 3. I cannot read {quoted(item)}.")
        if (skill := find_skill(match[1])) in skills:
            raise Refusal(f"{skill} is listed twice. Keep one.")
        skills[skill] = int(match[2])
    return skills


_SHARED = ("tl", "dr", "hits", "max_hits", "grit", "max_grit")
CHARACTER_STATS = (*_SHARED, "rank", "sp", "energy", "max_energy", "specialty", "core_tier", "parts", "scrap")
NPC_STATS = (*_SHARED, "accuracy", "damage")


def set_stat(world: Cybercore, fighter: Character | Npc, stat: str, value: int) -> None:
    changes = {stat: value}
    if stat.startswith("max_"):
        # A full pool stays full, and none may be over its new maximum.
        pool = stat.removeprefix("max_")
        was_full = getattr(fighter, pool) == getattr(fighter, stat)
        changes[pool] = max(value if was_full else min(getattr(fighter, pool), value), 0)
    assign(fighter, changes)
    if fighter.down:
        fall(world, fighter)
    if isinstance(fighter, Character):
        check_caps(fighter)
