from discord import app_commands
from discord.ext import commands

from bot.cogs.options import options
from bot.commands.d6 import checks
from bot.discord_io import Interaction
from bot.discord_io.dispatch import play


class Checks(commands.Cog):
    @options(value="GM, for Appraise: the true worth. Players see only an estimate", secret="Only you see the result")
    @app_commands.command(description="D6: roll a skill, or two together")
    async def check(
        self,
        interaction: Interaction,
        skill: str,
        plus: str | None = None,
        difficulty: int | None = None,
        task: str | None = None,
        modifier: str | None = None,
        specialization: str | None = None,
        bonus: str | None = None,
        against: str | None = None,
        against_skill: str | None = None,
        value: int | None = None,
        secret: bool | None = None,
        dice: str | None = None,
        character: str | None = None,
    ) -> None:
        await play(interaction, checks.check)
