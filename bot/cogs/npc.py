import discord
from discord import app_commands
from discord.ext import commands

from bot.cogs.options import Option, options
from bot.commands.common import npcs, suggestions
from bot.discord_io import Interaction, files
from bot.discord_io.completion import one, several
from bot.discord_io.dispatch import play, visit
from bot.files import bulk
from rules.cybercore.bounds import Edge
from rules.turns import Side

ARRIVAL: dict[str, Option | str] = {
    "name": Option("A new name, or that of a kept stat block", one(suggestions.stat_blocks)),
    "count": "How many, numbered from 1",
    "side": "enemy by default",
    "group": Option("Keep them off stage in this group, unknown to the players", one(suggestions.groups)),
}


class Npcs(commands.Cog):
    group = app_commands.Group(name="npc", description="GM: NPCs and their stat blocks")

    @options(
        **ARRIVAL,
        tl="Cybercore: the TL that attacks on it must reach",
        accuracy="Cybercore: what it adds to its d100",
        damage="Cybercore: the Hits that it deals",
    )
    @group.command(description="Add NPCs, and keep their stat block for next time")
    async def add(
        self,
        interaction: Interaction,
        name: str,
        tl: int | None = None,
        hits: int | None = None,
        dr: int | None = None,
        grit: int | None = None,
        accuracy: int | None = None,
        damage: int | None = None,
        count: int | None = None,
        side: Side | None = None,
        group: str | None = None,
    ) -> None:
        await play(interaction, npcs.add)

    @options(
        attacker=Option("One NPC, or several with commas", several(suggestions.npcs_on_stage)),
        target=Option("Who is attacked", one(suggestions.targets)),
        times="Attacks by each; 1 by default",
    )
    @group.command(description="Attack with NPCs")
    async def attack(
        self,
        interaction: Interaction,
        attacker: str,
        target: str,
        times: int = 1,
        boon: int | None = None,
        bane: int | None = None,
        edge: Edge | None = None,
        dice: str | None = None,
        force: bool | None = None,
    ) -> None:
        await play(interaction, npcs.attack, attacker, target, times)

    @options(name=Option("NPCs, groups or stat blocks, with commas", several(suggestions.removable_npcs)))
    @group.command(description="Remove NPCs, a whole group, or a stat block")
    async def remove(self, interaction: Interaction, name: str) -> None:
        await play(interaction, npcs.remove, name)

    @group.command(name="list", description="List every NPC and stat block, with their numbers")
    async def roster(self, interaction: Interaction) -> None:
        await play(interaction, npcs.roster)

    @options(file="CSV, TSV or xlsx, with the options of /npc add as columns", group=ARRIVAL["group"])
    @group.command(name="import", description="Add NPCs from a spreadsheet")
    async def load(self, interaction: Interaction, file: discord.Attachment, group: str | None = None) -> None:
        await visit(interaction, bulk.load, files.attachment(file), npcs.columns, npcs.add_sheet)
