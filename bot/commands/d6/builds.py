"""A D6 character's numbers and skills."""

from collections.abc import Callable, Mapping, Sequence

from bot.commands import lookup
from bot.commands.d6 import D6Context, sheets
from bot.engine.messages import Notice
from rules import Refusal
from rules.d6 import D6, Character, Npc, advancement, building, code, find_skill, naming
from rules.d6.skills import LANGUAGE
from rules.model import assign, parse
from rules.wording import count


def create(ctx: D6Context, name: str) -> Character:
    return building.create_character(ctx.world, name, ctx.form(building.CharacterForm, "name").skills)


def edit(ctx: D6Context, character: Character) -> None:
    building.write_skills(ctx.world, character, ctx.form(building.CharacterForm, "name").skills or "")


def edit_stat_block(world: D6, block: Npc, options: Mapping[str, object]) -> None:
    if isinstance(options.get("damage"), int):
        raise Refusal("In the D6 game, damage is a die code. Use /d6 npc.")
    building.edit_npc(world, block, parse(building.NpcForm, options))


def stats(who: Character | Npc) -> Sequence[str]:
    return ("wound_level", "cp", "pips") if isinstance(who, Character) else ("wound_level",)


def set_stat(ctx: D6Context, who: Character | Npc, stat: str, new_value: Callable[[int], int]) -> tuple[str, int, int]:
    old = getattr(who, stat)
    fresh = {"levels_ignored": 0, "treated": False} if stat == "wound_level" and new_value(old) != old else {}
    assign(who, {stat: new_value(old), **fresh})
    return stat, old, new_value(old)


def _announce(ctx: D6Context, character: Character, what: str) -> None:
    ctx.announce(Notice(f"{character.name}{what}. Left: {sheets.purse(character)}."))


def raise_skill(ctx: D6Context, typed: str, pips: int) -> None:
    character = lookup.character(ctx)
    skill = find_skill(ctx.world, typed, character, learning=True).name
    was = code(character.level(skill))
    price = advancement.raise_skill(ctx.world, character, skill, pips)
    _announce(ctx, character, f"'s {skill}: {was} → {code(character.level(skill))}, for {price}")


def specialize(ctx: D6Context, typed: str, name: str) -> None:
    character = lookup.character(ctx)
    added, price = advancement.specialize(character, find_skill(ctx.world, typed, character, learning=True).name, name)
    _announce(ctx, character, f" specializes {added.skill} in {added.name}, for {price}")


def refund(ctx: D6Context, typed: str, pips: int, specialization: str | None) -> None:
    character = lookup.character(ctx)
    skill = find_skill(ctx.world, typed, character).name
    if specialization is not None:
        gone, price = advancement.refund_specialization(character, skill, specialization)
        _announce(ctx, character, f" gives up {gone.name}, and gets back {price}")
        return
    was = code(character.level(skill))
    price = advancement.refund_skill(character, skill, pips)
    _announce(ctx, character, f"'s {skill}: {was} → {code(character.level(skill))}, which gives back {price}")


def finish(ctx: D6Context) -> None:
    character = lookup.character(ctx)
    _announce(
        ctx,
        character,
        f" gives up {count(advancement.finish(character), 'starting pip')}, and buys with CP from now on",
    )


def native(ctx: D6Context, language: str) -> None:
    character = lookup.character(ctx)
    skill = find_skill(ctx.world, language if ":" in language else f"{LANGUAGE}: {language}", character, learning=True)
    advancement.set_native(character, skill.name)
    ctx.announce(
        Notice(f"{character.name}'s native language is {skill.field}, at {code(character.level(skill.name))}.")
    )


def new_skill(ctx: D6Context, name: str, trained: bool, family: bool) -> None:
    skill = naming.add_skill(ctx.world, name, trained=trained, family=family)
    ctx.announce(Notice(f"{skill.name} is now a {'TRAINED ' * trained}{'family of skills' if family else 'skill'}."))
