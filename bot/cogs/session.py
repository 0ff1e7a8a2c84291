from discord import app_commands
from discord.ext import commands

from bot.commands.common import sessions
from bot.discord_io import Interaction
from bot.discord_io.dispatch import play


class Sessions(commands.Cog):
    group = app_commands.Group(name="session", description="GM: an evening of play, and its recap")

    @group.command(description="Begin a session, with a reminder of the last one")
    async def start(self, interaction: Interaction) -> None:
        await play(interaction, sessions.start)

    @group.command(description="End the session and post its recap")
    async def end(self, interaction: Interaction) -> None:
        await play(interaction, sessions.end)
