from discord import app_commands
from discord.ext import commands

from bot.table.common import history, log
from bot.wire import Interaction
from bot.wire.dispatch import play


class History(commands.Cog):
    @app_commands.command(description="Take back the campaign's last action")
    async def undo(self, interaction: Interaction) -> None:
        await play(interaction, history.undo)

    @app_commands.command(description="Show what has happened lately")
    async def log(self, interaction: Interaction) -> None:
        await play(interaction, log.show)
