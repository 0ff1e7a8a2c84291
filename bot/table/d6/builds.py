"""A D6 character's numbers and skills."""

from collections.abc import Callable, Mapping, Sequence

from bot.table import lookup
from bot.table.d6 import D6Act, sheets
from bot.table.results import Notice
from rules import Refusal
from rules.d6 import D6, Character, Npc, advancement, building, code, find_skill, naming
from rules.d6.skills import LANGUAGE
from rules.model import assign, parse
from rules.wording import count


def create(act: D6Act, name: str) -> Character:
    return building.create_character(act.world, name, act.form(building.CharacterForm, "name").skills)


def edit(act: D6Act, character: Character) -> None:
    building.write_skills(act.world, character, act.form(building.CharacterForm, "name").skills or "")


def edit_stat_block(world: D6, block: Npc, options: Mapping[str, object]) -> None:
    if isinstance(options.get("damage"), int):
        raise Refusal("In the D6 game, damage is a die code. Use /d6 npc.")
    building.edit_npc(world, block, parse(building.NpcForm, options))


def stats(who: Character | Npc) -> Sequence[str]:
    return ("wound_level", "cp", "pips") if isinstance(who, Character) else ("wound_level",)


def set_stat(act: D6Act, who: Character | Npc, stat: str, new_value: Callable[[int], int]) -> tuple[str, int, int]:
    old = getattr(who, stat)
    fresh = {"levels_ignored": 0, "treated": False} if stat == "wound_level" and new_value(old) != old else {}
    assign(who, {stat: new_value(old), **fresh})
    return stat, old, new_value(old)


def _announce(act: D6Act, character: Character, what: str) -> None:
    act.announce(Notice(f"{character.name}{what}. Left: {sheets.purse(character)}."))


def raise_skill(act: D6Act, typed: str, pips: int) -> None:
    character = lookup.character(act)
    skill = find_skill(act.world, typed, character, learning=True).name
    was = code(character.level(skill))
    price = advancement.raise_skill(act.world, character, skill, pips)
    _announce(act, character, f"'s {skill}: {was} → {code(character.level(skill))}, for {price}")


def specialize(act: D6Act, typed: str, name: str) -> None:
    character = lookup.character(act)
    added, price = advancement.specialize(character, find_skill(act.world, typed, character, learning=True).name, name)
    _announce(act, character, f" specializes {added.skill} in {added.name}, for {price}")


def refund(act: D6Act, typed: str, pips: int, specialization: str | None) -> None:
    character = lookup.character(act)
    skill = find_skill(act.world, typed, character).name
    if specialization is not None:
        gone, price = advancement.refund_specialization(character, skill, specialization)
        _announce(act, character, f" gives up {gone.name}, and gets back {price}")
        return
    was = code(character.level(skill))
    price = advancement.refund_skill(character, skill, pips)
    _announce(act, character, f"'s {skill}: {was} → {code(character.level(skill))}, which gives back {price}")


def finish(act: D6Act) -> None:
    character = lookup.character(act)
    _announce(
        act,
        character,
        f" gives up {count(advancement.finish(character), 'starting pip')}, and buys with CP from now on",
    )


def native(act: D6Act, language: str) -> None:
    character = lookup.character(act)
    skill = find_skill(act.world, language if ":" in language else f"{LANGUAGE}: {language}", character, learning=True)
    advancement.set_native(character, skill.name)
    act.announce(
        Notice(f"{character.name}'s native language is {skill.field}, at {code(character.level(skill.name))}.")
    )


def new_skill(act: D6Act, name: str, trained: bool, family: bool) -> None:
    skill = naming.add_skill(act.world, name, trained=trained, family=family)
    act.announce(Notice(f"{skill.name} is now a {'TRAINED ' * trained}{'family of skills' if family else 'skill'}."))
