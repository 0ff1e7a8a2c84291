"""Runs one interaction at the table, and sees that it gets an answer whatever happens."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, Concatenate, ParamSpec

from bot.cards import controls
from bot.store.errors import AlreadyCommitted, StorageFailure
from bot.table import buttons, rights
from bot.table.act import Act
from bot.table.request import Request
from bot.table.results import Notice, Outcome
from bot.table.table import Table
from bot.wire import Interaction
from bot.wire.delivery import Delivery
from bot.wire.door import Door
from bot.wire.failures import SEND_ERRORS
from bot.wire.requests import request_from
from rules import Refusal

log = logging.getLogger(__name__)

P = ParamSpec("P")

DEFER_AFTER_SECONDS = 2.0
UNEXPECTED = "Something went wrong inside Trusty, and nothing was changed. If it happens again, tell whoever hosts it."
NOT_SHOWN = "Trusty could not show the result. Check /log before you try again."
NOT_SAVED = "Trusty cannot use its database just now, so nothing was changed. Try again, or tell whoever hosts it."


async def play(
    interaction: Interaction,
    action: Callable[Concatenate[Act[Any], P], Awaitable[None] | None],
    *args: P.args,
    **kwargs: P.kwargs,
) -> None:
    """Run an action in the campaign of this channel."""
    await visit(interaction, Table.play, lambda act: action(act, *args, **kwargs))


async def visit(
    interaction: Interaction,
    errand: Callable[Concatenate[Table, Request, P], Awaitable[Outcome]],
    *args: P.args,
    **kwargs: P.kwargs,
) -> None:
    """Run something that finds its own campaign, or needs none."""
    request = request_from(interaction)
    await _serve(interaction, request, lambda: errand(interaction.client.table, request, *args, **kwargs))


async def press(interaction: Interaction) -> None:
    data: dict[str, Any] = dict(interaction.data or {})
    pressed = controls.read_id(data.get("custom_id", "")) or controls.Pressed("unknown", 0, [])
    request = request_from(interaction, f"button {pressed.action}", pressed.campaign or None)
    args = [*pressed.args, *data.get("values", ())]
    await _serve(interaction, request, lambda: buttons.press(interaction.client.table, request, args))


async def _serve(interaction: Interaction, request: Request, work: Callable[[], Awaitable[Outcome]]) -> None:
    door = interaction.client.door
    if door.is_repeat(request.id):
        return
    with door:
        if outcome := await _in_time(interaction, _attempt(door, request, work)):
            await _deliver(interaction, request, outcome)


async def _deliver(interaction: Interaction, request: Request, outcome: Outcome) -> None:
    try:
        await Delivery(interaction, outcome).run()
    except Exception:
        log.exception("The result of %s could not be shown", request.command)
        with suppress(*SEND_ERRORS):
            answered = interaction.response.is_done()
            await (interaction.followup.send if answered else interaction.response.send_message)(
                NOT_SHOWN, ephemeral=True
            )


async def _in_time(interaction: Interaction, attempt: Awaitable[Outcome | None]) -> Outcome | None:
    """Discord wants an answer within 3 s, so slow work is deferred. Only a private deferral leaves both ways open."""
    deferring: list[asyncio.Task[None]] = []
    timer = asyncio.get_running_loop().call_later(
        DEFER_AFTER_SECONDS, lambda: deferring.append(asyncio.create_task(_defer(interaction)))
    )
    try:
        outcome = await attempt
    finally:
        timer.cancel()
    if deferring:
        await deferring[0]
    return outcome


async def _attempt(door: Door, request: Request, work: Callable[[], Awaitable[Outcome]]) -> Outcome | None:
    try:
        door.admit(request.user)
        rights.admit(request)
        return await work()
    except Refusal as refusal:
        return refuse(str(refusal))
    except AlreadyCommitted:
        return None
    except StorageFailure as failure:
        log.error("The database failed during %s: %s", request.command, failure)
        return refuse(NOT_SAVED)
    except Exception:
        log.exception("%s failed", request.command)
        return refuse(UNEXPECTED)


def refuse(why: str) -> Outcome:
    return Outcome(Notice(why), private=True)


async def _defer(interaction: Interaction) -> None:
    with suppress(*SEND_ERRORS):
        await interaction.response.defer(ephemeral=True, thinking=True)
