"""Between Discord and the table: interactions in, messages out."""

from typing import TYPE_CHECKING, TypeAlias

import discord

if TYPE_CHECKING:
    from bot.client import Trusty

Interaction: TypeAlias = discord.Interaction["Trusty"]
