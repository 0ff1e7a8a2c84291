"""Sends an outcome. The action is committed by now, so no failure here may hide it or undo it."""

import logging
import time
from contextlib import suppress
from typing import Any

from bot.cards import message
from bot.store.errors import StorageFailure
from bot.store.records import Posted
from bot.table.common import founding
from bot.table.results import Notice, Outcome, Result
from bot.wire import Interaction, failures
from bot.wire.failures import SEND_ERRORS

log = logging.getLogger(__name__)


def render_ahead(outcome: Outcome) -> None:
    """Make the card while the disk syncs."""
    if not outcome.in_place:
        time.sleep(0)  # hands the GIL to the database's thread, so that its write starts first
        with suppress(Exception):  # sending tries again, and reports it
            outcome.rendered = message.to_send(outcome.answer, outcome.campaign)


class Delivery:
    def __init__(self, interaction: Interaction, outcome: Outcome) -> None:
        self._interaction, self._outcome = interaction, outcome
        self._client, self._cards = interaction.client, interaction.client.table.store.cards
        self._fresh: list[Posted] = []

    async def run(self) -> None:
        outcome = self._outcome
        await self._answer()
        for channel, result in outcome.posts:
            await self._post(channel, result)
        for card, replacement in outcome.revisions:
            edit = message.to_edit(replacement, outcome.campaign) if replacement else message.struck_out(card.line)
            if await self._edit(card, edit) and replacement:
                self._sent(card.channel_id, card.message_id, replacement)
        try:
            await self._keep_slots()
            await self._cards.save_soon()
        except StorageFailure as failure:
            log.warning("Could not note which messages were sent: %s", failure)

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
        answer, source = outcome.answer, interaction.message
        if interaction.response.is_done():
            # It was deferred in private, and a follow-up would stay private.
            shown = answer if outcome.private else Notice("Done.")
            await interaction.edit_original_response(**message.to_edit(shown, outcome.campaign))
            if not outcome.private:
                await self._post(here, answer)
        elif outcome.in_place and source and (source.flags.ephemeral or not outcome.private):
            await interaction.response.edit_message(**message.to_edit(answer, outcome.campaign))
            if not source.flags.ephemeral:
                self._sent(here, source.id, answer)
        else:
            rendered = outcome.rendered or message.to_send(answer, outcome.campaign)
            sent = await interaction.response.send_message(**rendered, ephemeral=outcome.private)
            if sent.message_id and not outcome.private:
                self._sent(here, sent.message_id, answer)

    async def _post(self, channel: int, result: Result) -> None:
        try:
            sent = await self._client.get_partial_messageable(channel).send(
                **message.to_send(result, self._outcome.campaign)
            )
        except SEND_ERRORS as error:
            log.warning("A message was not posted in channel %s: %s", channel, failures.for_the_log(error))
            await self._own_up(channel, result, error)
        else:
            self._sent(channel, sent.id, result)

    async def _own_up(self, channel: int, result: Result, error: Exception) -> None:
        """Tell the caller what the players did not get to see, and why."""
        cause = failures.for_the_caller(self._interaction, channel, error)
        if failures.code_of(error) == failures.UNKNOWN_CHANNEL:
            await founding.lose_channel(self._client.table, self._outcome.campaign, channel)
        notice = Notice(f"This is saved, but could not be posted. {cause}", [result.line])
        try:
            await self._interaction.followup.send(**message.to_send(notice, 0), ephemeral=True)
        except SEND_ERRORS as second:
            log.warning("The caller could not be told either: %s", failures.for_the_log(second))

    async def _edit(self, card: Posted, changes: dict[str, Any]) -> bool:
        """An old card may be deleted or archived. Its buttons check for themselves, so that does no harm."""
        try:
            await (
                self._client.get_partial_messageable(card.channel_id)
                .get_partial_message(card.message_id)
                .edit(**changes)
            )
        except SEND_ERRORS as error:
            log.debug("An old card was not edited: %s", failures.for_the_log(error))
            return False
        return True

    def _sent(self, channel: int, message_id: int, result: Result) -> None:
        self._fresh.append(card := Posted(self._outcome.seq, message_id, channel, result.line, result.slot))
        if card.seq or card.slot:
            self._cards.note(self._outcome.campaign, card)

    async def _keep_slots(self) -> None:
        campaign, outcome = self._outcome.campaign, self._outcome
        if not (outcome.retired or outcome.refreshed or any(card.slot for card in self._fresh)):
            return
        touched = {card.message_id for card in self._fresh} | {card.message_id for card, _ in outcome.revisions}
        taken = {card.slot for card in self._fresh if card.slot}
        for slot in taken.union(outcome.retired):
            cards = await self._cards.in_slot(campaign, slot)
            # The newest card keeps the slot even if a later action posted it.
            for card in cards[:-1] if slot in taken else cards:
                await self._cards.vacate(campaign, card)
                if card.message_id not in touched:
                    await self._edit(card, {"view": None})
        for result in outcome.refreshed:
            for card in await self._cards.in_slot(campaign, result.slot or ""):
                if card.seq <= outcome.seq:  # a later action's card knows better
                    changes = message.to_edit(result, campaign)
                    del changes["content"]  # it holds the turn's ping
                    await self._edit(card, changes)
