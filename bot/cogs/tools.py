from discord import app_commands
from discord.ext import commands

from bot.table import guide
from bot.wire import Interaction
from bot.wire.dispatch import visit


class Tools(commands.Cog):
    @app_commands.command(name="help", description="How to start, and where to find things")
    async def help_page(self, interaction: Interaction) -> None:
        await visit(interaction, guide.help_page)
