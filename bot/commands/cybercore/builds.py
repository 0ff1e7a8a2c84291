"""A Cybercore character's numbers and skills."""

from collections.abc import Callable, Mapping, Sequence

from bot.commands import lookup
from bot.commands.cybercore import CyberContext, weapon_lookup
from bot.engine.messages import Notice
from rules.cybercore import Character, CharacterForm, Cybercore, Npc, armory, building
from rules.cybercore import stats as numbers
from rules.cybercore.accuracy import TRAINED_SP
from rules.cybercore.tables import find_skill
from rules.model import parse


def create(ctx: CyberContext, name: str) -> Character:
    return building.create_character(ctx.world, name, ctx.form(CharacterForm, "name"))


def edit(ctx: CyberContext, character: Character) -> None:
    building.edit_character(ctx.world, character, ctx.form(CharacterForm, "name"))


def edit_stat_block(world: Cybercore, block: Npc, options: Mapping[str, object]) -> None:
    building.fill_in(block, parse(building.NpcForm, options).given())


def train(ctx: CyberContext, skill: str, points: int) -> None:
    character, skill = lookup.character(ctx), find_skill(skill)
    building.train(character, skill, points)
    _announce_skill(ctx, character, skill, points)


def refund(ctx: CyberContext, skill: str, points: int) -> None:
    character, skill = lookup.character(ctx), find_skill(skill)
    building.refund(ctx.world, character, skill, points)
    _announce_skill(ctx, character, skill, -points)


def _announce_skill(ctx: CyberContext, character: Character, skill: str, change: int) -> None:
    now = character.skills.get(skill, 0)
    marks = {"Trained": TRAINED_SP} | {str(tier): sp for tier, sp in ctx.world.house.tiers.items()}
    rows = [f"Reached: {name} ({needed} SP)." for name, needed in marks.items() if now - change < needed <= now]
    rows += [
        f"Next: {name} at {needed} SP." for name, needed in marks.items() if now < needed <= character.caps.skill_cap
    ][:1]
    line = f"{character.name}'s {skill}: {now - change} → {now}, with {character.sp} SP left."
    ctx.announce(Notice(line, rows))


def stats(who: Character | Npc) -> Sequence[str]:
    return (*numbers.CHARACTER_STATS, "familiarity") if isinstance(who, Character) else numbers.NPC_STATS


def set_stat(
    ctx: CyberContext, who: Character | Npc, stat: str, new_value: Callable[[int], int]
) -> tuple[str, int, int]:
    if stat == "familiarity" and isinstance(who, Character):
        typed = ctx.request.options.get("weapon")
        weapon = weapon_lookup.find(typed, ctx.world.known_weapons(who), who) if typed else armory.ready(ctx.world, who)
        old = who.familiarity_with(weapon.id)
        armory.set_familiarity(who, weapon, new_value(old))
        return f"familiarity with {weapon.name}", old, new_value(old)
    old = getattr(who, stat)
    numbers.set_stat(ctx.world, who, stat, new_value(old))
    return stat, old, new_value(old)
