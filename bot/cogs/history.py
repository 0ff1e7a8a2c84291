from discord import app_commands
from discord.ext import commands

from bot.commands.common import history, log
from bot.discord_io import Interaction
from bot.discord_io.dispatch import play


class History(commands.Cog):
    @app_commands.command(description="Take back the campaign's last action")
    async def undo(self, interaction: Interaction) -> None:
        await play(interaction, history.undo)

    @app_commands.command(description="Show what has happened lately")
    async def log(self, interaction: Interaction) -> None:
        await play(interaction, log.show)
