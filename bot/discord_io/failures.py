"""Why Discord did not take a message: for the log, and for whoever sent the command."""

import aiohttp
import discord

from bot.discord_io import permissions
from bot.discord_io.client import Interaction
from rules.wording import series

SEND_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)
UNKNOWN_CHANNEL, ALREADY_ANSWERED, THREAD_ARCHIVED, THREAD_LOCKED = 10003, 40060, 50083, 160005


def code_of(error: Exception) -> int:
    return error.code if isinstance(error, discord.HTTPException) else 0


def for_the_log(error: Exception) -> str:
    """Without the error's text, which can hold a URL with an interaction's token."""
    return (
        f"HTTP {error.status}, code {error.code}" if isinstance(error, discord.HTTPException) else type(error).__name__
    )


def for_the_caller(interaction: Interaction, channel: int, error: Exception) -> str:
    if code_of(error) == UNKNOWN_CHANNEL:
        return "That channel is gone. /fight start carries a fight on elsewhere, and /campaign link adds a channel."
    if code_of(error) in (THREAD_ARCHIVED, THREAD_LOCKED):
        return "That thread is archived or locked. Open it again, and /fight status brings the turn card back."
    if not isinstance(error, discord.Forbidden):
        return "Discord did not take the message. /log has it."
    if lacking := _lacking(interaction, channel):
        return f"Give Trusty {series(lacking)} in that channel."
    where = interaction.channel if channel == interaction.channel_id else interaction.client.get_channel(channel)
    # Discord does not tell the bot of a private thread that it has not joined.
    if where is None or (isinstance(where, discord.Thread) and where.is_private()):
        return "Trusty has not joined that private thread. Mention @Trusty in a message there, which adds it."
    return f"Give Trusty {series(permissions.NEEDED.values())} in that channel."


def _lacking(interaction: Interaction, channel_id: int) -> list[str]:
    if channel_id == interaction.channel_id:
        return permissions.missing(interaction.app_permissions)
    channel, guild = interaction.client.get_channel(channel_id), interaction.guild
    channel = channel.parent if isinstance(channel, discord.Thread) else channel
    if not isinstance(channel, discord.abc.GuildChannel) or guild is None or guild.me is None:
        return []
    return permissions.missing(channel.permissions_for(guild.me))
