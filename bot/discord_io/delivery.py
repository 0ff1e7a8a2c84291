"""Sends an outcome. The action is committed by now, so no failure here may hide it or undo it."""

import asyncio
import logging
from contextlib import suppress
from functools import partial
from typing import Any

import discord

from bot.cards.layout import notice
from bot.commands.common import campaign_setup
from bot.discord_io import failures, mentions, rendering
from bot.discord_io.client import Interaction
from bot.discord_io.failures import SEND_ERRORS
from bot.engine.messages import Message, Outcome
from bot.engine.ordering import Ticket
from bot.store.errors import StorageFailure
from bot.store.records import Posted

log = logging.getLogger(__name__)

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


class Delivery:
    def __init__(self, interaction: Interaction, outcome: Outcome, ticket: Ticket, progress: Acknowledgement) -> None:
        self._interaction, self._outcome, self._ticket, self._progress = interaction, outcome, ticket, progress
        self._client, self._cards = interaction.client, interaction.client.engine.store.cards
        self._fresh: list[Posted] = []
        self._unsent: list[tuple[int, str, Exception]] = []
        """The channel, line and error of what the players did not get to see."""

    async def run(self) -> None:
        outcome, ticket = self._outcome, self._ticket
        try:
            if not outcome.private:
                await (ticket.wait_to_edit() if outcome.in_place else ticket.wait_to_post())
            await self._answer()
            await ticket.wait_to_post()
            for channel, message in outcome.posts:
                await self._post(channel, message)
            ticket.posted.set()
            await ticket.wait_to_edit()
            await self._edit_old_cards()
            await ticket.give_up()
            await self._cards.save_soon()
        except StorageFailure as failure:
            log.warning("Could not note which messages were sent: %s", failure)
            await ticket.give_up()
        for unsent in self._unsent:
            await self._own_up(*unsent)

    def _rendered(self, message: Message) -> dict[str, Any]:
        return rendering.to_send(message, self._outcome.campaign, partial(mentions.linked, self._client.command_ids))

    async def _answer(self) -> None:
        outcome, here = self._outcome, self._interaction.channel_id or 0
        try:
            await self._respond(here)
        except SEND_ERRORS as error:
            log.warning("An answer was not delivered: %s", failures.for_the_log(error))
            if not outcome.private and failures.code_of(error) != failures.ALREADY_ANSWERED:
                await self._post(here, outcome.answer)

    async def _respond(self, here: int) -> None:
        interaction, outcome = self._interaction, self._outcome
        answer, source, response = outcome.answer, interaction.message, interaction.response
        rendered = self._rendered(answer)
        await self._progress.stop()
        if response.is_done():
            shown = rendered if outcome.private else rendering.to_send(notice("Done."))
            await interaction.edit_original_response(**rendering.as_edit(shown))
            if not outcome.private:
                await self._post(here, answer)
            return
        if answer.modal:
            await response.send_modal(rendering.modal(answer.modal, outcome.campaign))
            return
        data: dict[str, Any] = dict(interaction.data or {})
        used_up = source and source.flags.ephemeral and outcome.seq and (outcome.uses_up or "values" in data)
        if used_up and not outcome.private:
            await self._answer_and_remove_the_menu(here, rendered)
            return
        in_place = outcome.in_place or used_up
        replaced = source if in_place and source and (source.flags.ephemeral or not outcome.private) else None
        if "files" in rendered:  # an upload counts towards the 3 s
            await response.defer(ephemeral=outcome.private, thinking=not replaced)
            sent: int | None = (await interaction.edit_original_response(**rendering.as_edit(rendered))).id
        elif replaced:
            await response.edit_message(**rendering.as_edit(rendered))
            sent = replaced.id
        else:
            sent = (await response.send_message(**rendered, ephemeral=outcome.private)).message_id
        if sent and not (replaced.flags.ephemeral if replaced else outcome.private):
            self._sent(here, sent, answer)

    async def _answer_and_remove_the_menu(self, here: int, rendered: dict[str, Any]) -> None:
        """Only an interaction that was answered as an update can delete the private message that it came from."""
        await self._interaction.response.defer()
        sent = await self._interaction.followup.send(**rendered, wait=True)
        self._sent(here, sent.id, self._outcome.answer)
        with suppress(*SEND_ERRORS):
            await self._interaction.delete_original_response()

    async def _post(self, channel: int, message: Message) -> None:
        try:
            sent = await self._client.get_partial_messageable(channel).send(**self._rendered(message))
        except SEND_ERRORS as error:
            log.warning("A message was not posted in channel %s: %s", channel, failures.for_the_log(error))
            self._unsent.append((channel, message.line, error))
        else:
            self._sent(channel, sent.id, message)

    async def _own_up(self, channel: int, line: str, error: Exception) -> None:
        cause = failures.for_the_caller(self._interaction, channel, error)
        if failures.code_of(error) == failures.UNKNOWN_CHANNEL:
            await campaign_setup.lose_channel(self._client.engine, self._outcome.campaign, channel)
        told = notice(f"This is saved, but could not be posted. {cause}", [line])
        try:
            await self._interaction.followup.send(**self._rendered(told), ephemeral=True)
        except SEND_ERRORS as second:
            log.warning("The caller could not be told either: %s", failures.for_the_log(second))

    async def _edit(self, card: Posted, changes: dict[str, Any]) -> bool:
        """An old card may be deleted or archived. Its buttons check for themselves, so that does no harm."""
        channel = self._client.get_partial_messageable(card.channel_id)
        try:
            await channel.get_partial_message(card.message_id).edit(**changes)
        except SEND_ERRORS as error:
            log.debug("An old card was not edited: %s", failures.for_the_log(error))
            if isinstance(error, discord.Forbidden) and all(card.channel_id != told for told, *_ in self._unsent):
                self._unsent.append((card.channel_id, f"This card is out of date: {card.line}", error))
            return False
        return True

    def _sent(self, channel: int, message_id: int, message: Message) -> None:
        self._fresh.append(Posted(self._outcome.seq, message_id, channel, message.line, message.slot))

    async def _edit_old_cards(self) -> None:
        """The store learns of new cards only here, in turn, so it never holds those of a later action."""
        campaign, outcome = self._outcome.campaign, self._outcome
        for card, replacement in outcome.revisions:
            edit = rendering.as_edit(self._rendered(replacement)) if replacement else rendering.struck_out(card.line)
            if await self._edit(card, edit) and replacement:
                self._sent(card.channel_id, card.message_id, replacement)
        for card in self._fresh:
            if card.seq or card.slot:
                self._cards.note(campaign, card)
        touched = {card.message_id for card in self._fresh} | {card.message_id for card, _ in outcome.revisions}
        holders = {card.slot: card for card in self._fresh if card.slot}
        for slot in holders.keys() | outcome.retired:
            for card in await self._cards.in_slot(campaign, slot):
                if card != holders.get(slot):
                    await self._cards.vacate(campaign, card)
                    if card.message_id not in touched:
                        await self._edit(card, {"view": None})
        for message in outcome.refreshed:
            for card in await self._cards.in_slot(campaign, message.slot or ""):
                changes = rendering.as_edit(self._rendered(message))
                del changes["content"]  # it holds the turn's ping
                await self._edit(card, changes)
