"""The Discord client: its cogs, its buttons and its one handler for stray errors."""

import logging

import discord
from discord import app_commands
from discord.ext import commands

from bot.cogs import COGS
from bot.cogs.housekeeping import Housekeeping
from bot.table.table import Table
from bot.wire import Interaction, dispatch, permissions
from bot.wire.delivery import Delivery, render_ahead
from bot.wire.door import Door

log = logging.getLogger(__name__)

# Trusty has no voice, so the warnings about voice libraries would only worry a host.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


class Tree(app_commands.CommandTree["Trusty"]):
    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError, /) -> None:
        """Errors from before an action, such as an outdated command in someone's client."""
        if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
            why = "That command has changed. Restart Discord, then try again."
        else:
            log.error("A command failed outside its action", exc_info=error)
            why = dispatch.UNEXPECTED
        if interaction.type is not discord.InteractionType.autocomplete:
            await Delivery(interaction, dispatch.refuse(why)).run()


class Trusty(commands.AutoShardedBot):
    def __init__(self, table: Table, rate_limit: int = 0) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
        )
        self.table, self.door = table, Door(rate_limit)
        table.while_saving = render_ahead

    async def setup_hook(self) -> None:
        for cog in COGS:
            await self.add_cog(cog())
        await self.add_cog(Housekeeping(self))
        synced = await self.tree.sync()
        log.info(
            "Synced %d commands. Add Trusty to a server: %s",
            len(synced),
            permissions.invite_link(self.application_id or 0),
        )

    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type is discord.InteractionType.component:
            await dispatch.press(interaction)
