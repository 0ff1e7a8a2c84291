import discord
from discord import app_commands
from discord.ext import commands

from bot.cogs.options import Option, options
from bot.cogs.skill import SKILL
from bot.commands.common import suggestions as shared
from bot.commands.cybercore import suggestions, weapon_lists, weapons
from bot.discord_io import Interaction, files
from bot.discord_io.completion import one, several
from bot.discord_io.dispatch import play, visit
from bot.files import bulk
from rules.cybercore.bounds import Band
from rules.cybercore.tuning import Payment

_HELD = Option("One of your weapons", one(suggestions.held_weapons))
_STATS: dict[str, Option | str] = {
    "name": "The name of this one weapon",
    "skill": SKILL,
    "hits": "Hits dealt; 1 by default",
    "wild_dice": "Wild Dice rolled on a hit",
    "properties": Option("Such as: Full Auto, Scope, Knockback 2", several(suggestions.properties)),
    "shots": "Shots in a full magazine; 0 does not track ammunition",
    "max_range": "The farthest band; long by default, and short for melee",
    "damage_type": "Its damage types, the primary one first",
    "size": "Such as small, medium or heavy",
    "quality": "Quality, from 0 to 5; 3 by default",
    "familiarity": "Familiarity already earned with it",
}


class Weapons(commands.Cog):
    group = app_commands.Group(name="weapon", description="Cybercore: weapons")

    @options(**_STATS)
    @group.command(description="Give your character a weapon")
    async def add(
        self,
        interaction: Interaction,
        name: str,
        skill: str,
        hits: int | None = None,
        wild_dice: int | None = None,
        properties: str | None = None,
        shots: int | None = None,
        max_range: Band | None = None,
        damage_type: str | None = None,
        size: str | None = None,
        quality: int | None = None,
        familiarity: int | None = None,
        character: str | None = None,
    ) -> None:
        await play(interaction, weapons.add)

    @options(**_STATS, weapon=_HELD)
    @group.command(description="Change or rename a weapon; it keeps its familiarity")
    async def edit(
        self,
        interaction: Interaction,
        weapon: str,
        name: str | None = None,
        skill: str | None = None,
        hits: int | None = None,
        wild_dice: int | None = None,
        properties: str | None = None,
        shots: int | None = None,
        max_range: Band | None = None,
        damage_type: str | None = None,
        size: str | None = None,
        quality: int | None = None,
        familiarity: int | None = None,
        character: str | None = None,
    ) -> None:
        await play(interaction, weapons.edit, weapon)

    @options(file="CSV, TSV or xlsx, with the options of /weapon add as columns")
    @group.command(name="import", description="Add weapons from a spreadsheet")
    async def load(self, interaction: Interaction, file: discord.Attachment, character: str | None = None) -> None:
        await visit(interaction, bulk.load, files.attachment(file), weapons.columns, weapons.add_sheet)

    @options(weapon=_HELD)
    @group.command(description="Choose the weapon that /attack uses")
    async def equip(self, interaction: Interaction, weapon: str, character: str | None = None) -> None:
        await play(interaction, weapons.equip, weapon)

    @options(weapon=_HELD)
    @group.command(description="Put a weapon down; your familiarity with it stays")
    async def drop(self, interaction: Interaction, weapon: str, character: str | None = None) -> None:
        await play(interaction, weapons.drop, weapon)

    @options(weapon=Option("A dropped weapon", one(suggestions.loose_weapons)))
    @group.command(description="Pick up a dropped weapon")
    async def take(self, interaction: Interaction, weapon: str, character: str | None = None) -> None:
        await play(interaction, weapons.take, weapon)

    @options(weapon=_HELD, to=Option("The character who gets it", one(shared.characters)))
    @group.command(description="Hand a weapon to another character")
    async def give(self, interaction: Interaction, weapon: str, to: str, character: str | None = None) -> None:
        await play(interaction, weapons.give, weapon, to)

    @options(weapon=Option("A weapon that you hold or dropped", one(suggestions.deletable_weapons)))
    @group.command(description="Remove a weapon from the campaign, with all familiarity")
    async def delete(self, interaction: Interaction, weapon: str, character: str | None = None) -> None:
        await play(interaction, weapons.delete, weapon)

    @options()
    @group.command(description="Refill a weapon's magazine")
    async def reload(
        self,
        interaction: Interaction,
        weapon: str | None = None,
        force: bool | None = None,
        character: str | None = None,
    ) -> None:
        await play(interaction, weapons.reload, weapon)

    @options()
    @group.command(description="Switch a weapon with a Bayonet between its ranged and its melee grip")
    async def grip(
        self,
        interaction: Interaction,
        weapon: str | None = None,
        force: bool | None = None,
        character: str | None = None,
    ) -> None:
        await play(interaction, weapons.grip, weapon)

    @options(
        weapon=Option("The weapon", one(suggestions.tunable_weapons)),
        property=Option("The measurable property to double", one(suggestions.tunable_properties)),
        owner=Option("The squadmate who holds it; you by default", one(shared.characters)),
        pay="parts by default; a Breacher pays in scrap",
    )
    @group.command(description="Property Tuning: double one property, for 1 Part and 1 Quality")
    async def tune(
        self,
        interaction: Interaction,
        weapon: str,
        property: str,
        owner: str | None = None,
        pay: Payment = "parts",
        character: str | None = None,
    ) -> None:
        await play(interaction, weapons.tune, weapon, property, pay)

    @options()
    @group.command(name="list", description="List your weapons, and those that were dropped")
    async def inventory(self, interaction: Interaction, character: str | None = None) -> None:
        await play(interaction, weapon_lists.inventory)

    @options()
    @app_commands.command(description="Cybercore: familiarity with every weapon that you have used")
    async def familiarity(self, interaction: Interaction, character: str | None = None) -> None:
        await play(interaction, weapon_lists.familiarity)
