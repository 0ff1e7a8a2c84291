"""What an import needs from Discord: the file, and who is in the server."""

import asyncio
from collections.abc import Collection

import discord

from bot.discord_io.failures import SEND_ERRORS
from bot.files.uploads import Attachment
from rules import Refusal

AT_ONCE = 5


def attachment(file: discord.Attachment) -> Attachment:
    async def download() -> bytes:
        try:
            return await file.read()
        except SEND_ERRORS:
            raise Refusal("Discord did not hand that file over. Upload it again.") from None

    return Attachment(file.size, download)


async def members_among(guild: discord.Guild | None, users: Collection[int]) -> set[int]:
    """One request for each, since Trusty does not ask for the privileged member list."""
    turn = asyncio.Semaphore(AT_ONCE)

    async def find(user: int) -> int | None:
        try:
            async with turn:
                return (await guild.fetch_member(user)).id if guild else None
        except discord.NotFound:
            return None
        except SEND_ERRORS:
            raise Refusal("Discord would not say who is in this server, so nothing was imported. Try again.") from None

    return {user for user in await asyncio.gather(*map(find, users)) if user}
