from discord import app_commands
from discord.ext import commands

from bot.cogs.options import Option, options
from bot.table import gm, suggestions
from bot.table.cybercore import suggestions as cybercore
from bot.wire import Interaction
from bot.wire.completion import one, several
from bot.wire.dispatch import play

_WHO = Option("A character or an NPC", one(suggestions.actors))


class Gm(commands.Cog):
    group = app_commands.Group(name="gm", description="A GM's tools")

    @options(
        who=_WHO,
        stat=Option("The number to change", one(suggestions.stats)),
        value="A value such as 7, or a change such as +2 or -1",
        weapon=Option("For familiarity: the weapon; the equipped one by default", one(cybercore.known_weapons)),
    )
    @group.command(name="set", description="Change one number on a sheet")
    async def set_stat(
        self, interaction: Interaction, who: str, stat: str, value: str, weapon: str | None = None
    ) -> None:
        await play(interaction, gm.set_stat, who, stat, value)

    @options(
        sp="Cybercore: skill points for each",
        who=Option("Characters, with commas; everyone by default", several(suggestions.characters)),
    )
    @group.command(description="Award points to spend")
    async def award(self, interaction: Interaction, sp: int | None = None, who: str | None = None) -> None:
        await play(interaction, gm.award, who)

    @options(
        name=Option("The house rule", one(suggestions.house_rules)),
        value=Option("Its new value, or default", one(suggestions.house_values)),
    )
    @group.command(description="List the house rules, or change one")
    async def rule(self, interaction: Interaction, name: str | None = None, value: str | None = None) -> None:
        await play(interaction, gm.rule, name, value)
