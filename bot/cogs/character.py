import discord
from discord import app_commands
from discord.ext import commands

from bot.cogs.options import Option, options
from bot.commands.common import characters, suggestions
from bot.commands.cybercore import suggestions as cybercore
from bot.discord_io import Interaction
from bot.discord_io.completion import one, several
from bot.discord_io.dispatch import play

_SHEET: dict[str, Option | str] = {
    "name": "The character's name",
    "core": Option("Cybercore: the Core; Combat by default", one(suggestions.by_game(cybercore=cybercore.cores))),
    "rank": "Cybercore: Rank, from 1 to 20",
    "sp": "Cybercore: skill points not yet spent",
    "skills": "What they already have, such as: slug 12, laser 3. In D6: Dodge 3D, Sneak 2D+1",
    "tricks": Option(
        "Cybercore: tricks that they already have, with commas",
        several(suggestions.by_game(cybercore=cybercore.all_tricks)),
    ),
    "tl": "Cybercore: the TL that attacks on them must reach",
    "energy": "Cybercore: maximum Energy",
}
_WHICH = Option("The character", one(suggestions.own_characters))


class Characters(commands.Cog):
    group = app_commands.Group(name="character", description="Make, change and switch characters")

    @options(**_SHEET)
    @group.command(description="Make a character, new or a veteran, and play as them")
    async def create(
        self,
        interaction: Interaction,
        name: str,
        core: str | None = None,
        rank: int | None = None,
        sp: int | None = None,
        skills: str | None = None,
        tricks: str | None = None,
        tl: int | None = None,
        hits: int | None = None,
        dr: int | None = None,
        grit: int | None = None,
        energy: int | None = None,
    ) -> None:
        await play(interaction, characters.create, name)

    @options(**_SHEET | {"name": "A new name"})
    @group.command(description="Change a character's sheet")
    async def edit(
        self,
        interaction: Interaction,
        name: str | None = None,
        core: str | None = None,
        rank: int | None = None,
        sp: int | None = None,
        skills: str | None = None,
        tricks: str | None = None,
        tl: int | None = None,
        hits: int | None = None,
        dr: int | None = None,
        grit: int | None = None,
        energy: int | None = None,
        character: str | None = None,
    ) -> None:
        await play(interaction, characters.edit, name)

    @options(name=_WHICH)
    @group.command(description="Switch to another of your characters")
    async def use(self, interaction: Interaction, name: str) -> None:
        await play(interaction, characters.use, name)

    @group.command(name="list", description="List this campaign's characters and their players")
    async def roster(self, interaction: Interaction) -> None:
        await play(interaction, characters.roster)

    @options(name=_WHICH)
    @group.command(description="Delete a character")
    async def delete(self, interaction: Interaction, name: str) -> None:
        await play(interaction, characters.delete, name)

    @options(name=_WHICH, user="Their new player")
    @group.command(description="GM: hand a character to a player")
    async def assign(self, interaction: Interaction, name: str, user: discord.User) -> None:
        await play(interaction, characters.assign, name, user.id, user.bot)

    @options()
    @app_commands.command(description="Show a character's sheet")
    async def sheet(self, interaction: Interaction, character: str | None = None) -> None:
        await play(interaction, characters.sheet)
