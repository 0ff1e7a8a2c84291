from discord import app_commands
from discord.ext import commands

from bot.cogs.options import Option, options
from bot.commands.cybercore import builds, suggestions
from bot.discord_io import Interaction
from bot.discord_io.completion import one
from bot.discord_io.dispatch import play

SKILL = Option("One of the 14 weapon skills, such as slug", one(suggestions.skills))


class Skills(commands.Cog):
    group = app_commands.Group(name="skill", description="Cybercore: SP in weapon skills")

    @options(skill=SKILL, points="SP to spend; each is +1 accuracy")
    @group.command(description="Spend SP on a weapon skill")
    async def train(self, interaction: Interaction, skill: str, points: int, character: str | None = None) -> None:
        await play(interaction, builds.train, skill, points)

    @options(skill=SKILL, points="SP to take back")
    @group.command(description="Take SP back out of a weapon skill")
    async def refund(self, interaction: Interaction, skill: str, points: int, character: str | None = None) -> None:
        await play(interaction, builds.refund, skill, points)
