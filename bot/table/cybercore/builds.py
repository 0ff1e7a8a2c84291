"""A Cybercore character's numbers and skills."""

from collections.abc import Callable, Mapping, Sequence

from bot.table import lookup
from bot.table.cybercore import CyberAct, weapon_lookup
from bot.table.results import Notice
from rules.cybercore import Character, CharacterForm, Cybercore, Npc, armory, building
from rules.cybercore import stats as numbers
from rules.cybercore.accuracy import TRAINED_SP
from rules.cybercore.tables import find_skill
from rules.model import parse


def create(act: CyberAct, name: str) -> Character:
    return building.create_character(act.world, name, act.form(CharacterForm, "name"))


def edit(act: CyberAct, character: Character) -> None:
    building.edit_character(act.world, character, act.form(CharacterForm, "name"))


def edit_stat_block(world: Cybercore, block: Npc, options: Mapping[str, object]) -> None:
    building.fill_in(block, parse(building.NpcForm, options).given())


def train(act: CyberAct, skill: str, points: int) -> None:
    character, skill = lookup.character(act), find_skill(skill)
    building.train(character, skill, points)
    _announce_skill(act, character, skill, points)


def refund(act: CyberAct, skill: str, points: int) -> None:
    character, skill = lookup.character(act), find_skill(skill)
    building.refund(act.world, character, skill, points)
    _announce_skill(act, character, skill, -points)


def _announce_skill(act: CyberAct, character: Character, skill: str, change: int) -> None:
    now = character.skills.get(skill, 0)
    marks = {"Trained": TRAINED_SP} | {str(tier): sp for tier, sp in act.world.house.tiers.items()}
    rows = [f"Reached: {name} ({needed} SP)." for name, needed in marks.items() if now - change < needed <= now]
    rows += [
        f"Next: {name} at {needed} SP." for name, needed in marks.items() if now < needed <= character.caps.skill_cap
    ][:1]
    line = f"{character.name}'s {skill}: {now - change} → {now}, with {character.sp} SP left."
    act.announce(Notice(line, rows))


def stats(who: Character | Npc) -> Sequence[str]:
    return (*numbers.CHARACTER_STATS, "familiarity") if isinstance(who, Character) else numbers.NPC_STATS


def set_stat(act: CyberAct, who: Character | Npc, stat: str, new_value: Callable[[int], int]) -> tuple[str, int, int]:
    if stat == "familiarity" and isinstance(who, Character):
        typed = act.request.options.get("weapon")
        weapon = weapon_lookup.find(typed, act.world.known_weapons(who), who) if typed else armory.ready(act.world, who)
        old = who.familiarity_with(weapon.id)
        armory.set_familiarity(who, weapon, new_value(old))
        return f"familiarity with {weapon.name}", old, new_value(old)
    old = getattr(who, stat)
    numbers.set_stat(act.world, who, stat, new_value(old))
    return stat, old, new_value(old)
