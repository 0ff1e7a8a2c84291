"""An interaction as the table sees it."""

import discord

from bot.discord_io import Interaction
from bot.engine.ordering import Ticket
from bot.engine.request import Place, Request


def request_from(interaction: Interaction, command: str | None = None, campaign: int | None = None) -> Request:
    channel, card = interaction.channel, interaction.message
    thread = channel if isinstance(channel, discord.Thread) else None
    return Request(
        id=interaction.id,
        command=command or (interaction.command.qualified_name if interaction.command else ""),
        user=interaction.user.id,
        guild=interaction.guild_id,
        place=Place(
            interaction.channel_id or 0, thread.parent_id if thread else None, bool(thread and thread.is_private())
        ),
        at=int(interaction.created_at.timestamp()),
        manages_server=interaction.permissions.manage_guild,  # Discord sets every bit for an administrator
        options={} if command else dict(iter(interaction.namespace)),
        campaign=campaign,
        pressed_card=(card.content, "".join(embed.description or "" for embed in card.embeds)) if card else ("", ""),
        upload_limit=interaction.filesize_limit,
        has_bot=interaction.client.get_guild(interaction.guild_id or 0) is not None,
        in_forum=isinstance(thread and thread.parent, discord.ForumChannel),
        ticket=Ticket(),
    )
