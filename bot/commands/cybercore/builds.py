"""A Cybercore character's or NPC's numbers and skills."""

from collections.abc import Iterable
from typing import Annotated

from bot.commands import acting, lookup, taps
from bot.commands.common import characters, gm, npcs
from bot.commands.cybercore import CyberContext, weapon_lookup
from bot.commands.cybercore.options import all_tricks, any_skills, properties
from bot.commands.options import Anyone, Whose
from bot.engine import Command, Does, Option, Result, Who
from rules import Refusal
from rules.cybercore import Character, CharacterForm, HouseRules, Npc, armory, bestiary, building, skills
from rules.cybercore.bestiary import NpcForm
from rules.cybercore.tables import CORES

Sheet = Annotated[
    CharacterForm,
    {
        "core": Option(suggest=lambda ctx: CORES),
        "skills": Option(longest=6000),
        "tricks": Option(suggest=all_tricks, several=True),
    },
]
Skill = Annotated[str, Option("A weapon skill such as slug, or another such as Perception", any_skills)]
StatBlock = Annotated[
    NpcForm,
    {
        "properties": Option(suggest=properties, several=True),
        "abilities": Option(suggest=all_tricks, several=True),
        "notes": Option(longest=1000),
    },
]
STAT_BLOCKS = npcs.StatBlocks(Npc, NpcForm, bestiary.edit_npc)


class SkillChanged(Result):
    character: Character
    skill: str
    change: int
    house: HouseRules


@characters.CREATE
def create(ctx: CyberContext, name: characters.FirstName, form: Sheet) -> None:
    characters.create(ctx, name, lambda free: building.create_character(ctx.world, free, form))


@characters.EDIT
def edit(ctx: CyberContext, *, name: characters.NewName = None, form: Sheet, character: Whose = None) -> None:
    characters.edit(ctx, character, name, lambda found: building.edit_character(ctx.world, found, form))


@npcs.ADD
def add_npcs(ctx: CyberContext, form: StatBlock, arrival: npcs.Arrival) -> None:
    npcs.add(ctx, STAT_BLOCKS, arrival, form)


@npcs.IMPORT
def import_npcs(ctx: CyberContext, file: npcs.File, group: npcs.Group = None) -> None:
    npcs.add_sheet(ctx, STAT_BLOCKS, file, group)


@Command("skill train", "Spend SP on a skill", Who.PLAYER, Does.CHANGE)
def train(
    ctx: CyberContext,
    skill: Skill,
    points: Annotated[int, "SP to spend; each is +1 to its rolls"],
    character: Whose = None,
) -> None:
    building.train(ctx.world, who := acting.character(ctx, character), skill := skills.find(ctx.world, skill), points)
    ctx.announce(
        SkillChanged(who, skill, points, ctx.world.house, controls=[taps.attack(who.id), *taps.on_a_sheet(ctx, who.id)])
    )


@Command("skill refund", "Take SP back out of a skill", Who.EDITOR, Does.CHANGE)
def refund(ctx: CyberContext, skill: Skill, points: Annotated[int, "SP to take back"], character: Whose = None) -> None:
    building.refund(ctx.world, who := acting.character(ctx, character), skill := skills.find(ctx.world, skill), points)
    ctx.announce(SkillChanged(who, skill, -points, ctx.world.house))


def _known_weapons(ctx: CyberContext) -> Iterable[str]:
    character = lookup.character(ctx, ctx.filled_in("who"))
    return weapon_lookup.labels(ctx.world.known_weapons(character), character).values()


@gm.SET
def set_stat(
    ctx: CyberContext,
    who: Anyone,
    stat: gm.Stat,
    value: gm.Value,
    weapon: Annotated[
        str | None, Option("For familiarity: the weapon; the equipped one by default", _known_weapons)
    ] = None,
) -> None:
    subject = lookup.anyone(ctx, who)
    stat, change, health = gm.find_stat(ctx, subject, stat), gm.new_value(value), subject.health
    if stat == "familiarity" and isinstance(subject, Character):
        known = list({one.id: one for one in (*ctx.world.known_weapons(subject), *ctx.world.usable(subject))}.values())
        found = weapon_lookup.find(weapon, known, subject) if weapon else armory.ready(ctx.world, subject)
        old, weapon = subject.familiarity_with(found.id), found.name
        armory.set_familiarity(subject, found, change(old))
    elif weapon is not None:
        raise Refusal("weapon goes only with the stat familiarity. Leave it out.")
    else:
        building.set_stat(ctx.world, subject, stat, change(old := getattr(subject, stat)))
    gm.announce_stat(ctx, subject, health, gm.StatSet(subject.name, stat, old, change(old), weapon))
