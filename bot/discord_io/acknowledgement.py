"""Discord drops an interaction that has no first answer within 3 s."""

import asyncio
from contextlib import suppress

import discord

from bot.discord_io.failures import SEND_ERRORS

PROGRESS = "⏳ Working on it…"


class Acknowledgement:
    """Answers with a private progress note if the real answer is not ready in time. Only a private one leaves both
    ways open, since a follow-up keeps its visibility."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction, self._loop = interaction, asyncio.get_running_loop()
        self._arrived = self._loop.time()
        self._timer: asyncio.TimerHandle | None = None
        self._sending: asyncio.Task[None] | None = None

    def due_after(self, seconds: float) -> None:
        """Counted from the interaction's arrival."""
        self.cancel()
        if not self._sending:
            self._timer = self._loop.call_at(self._arrived + seconds, self._start)

    def cancel(self) -> None:
        if self._timer:
            self._timer.cancel()

    async def stop(self) -> None:
        """The real answer is next."""
        self.cancel()
        if self._sending:
            await self._sending

    def _start(self) -> None:
        self._sending = asyncio.create_task(self._send())

    async def _send(self) -> None:
        with suppress(*SEND_ERRORS):
            await self._interaction.response.send_message(PROGRESS, ephemeral=True)
