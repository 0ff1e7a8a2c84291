"""Runs one interaction at the table, and sees that it gets an answer whatever happens."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, Concatenate, ParamSpec

from bot.cards import controls
from bot.cards.refusals import explain
from bot.commands import buttons
from bot.discord_io import Interaction, completion
from bot.discord_io.acknowledgement import Acknowledgement
from bot.discord_io.admission import Admission
from bot.discord_io.delivery import Delivery
from bot.discord_io.failures import SEND_ERRORS
from bot.discord_io.requests import request_from
from bot.engine import rights
from bot.engine.context import ActionContext
from bot.engine.engine import Engine
from bot.engine.messages import Notice, Outcome
from bot.engine.ordering import Ticket
from bot.engine.request import Request
from bot.store.errors import AlreadyCommitted, StorageFailure
from rules import Refusal

log = logging.getLogger(__name__)

P = ParamSpec("P")

WORKING_SECONDS, QUEUEING_SECONDS = 1.0, 1.8
"""How long work, or a wait for earlier messages, may go on before the caller is shown progress."""
UNEXPECTED = "Something went wrong inside Trusty, and nothing was changed. If it happens again, tell whoever hosts it."
NOT_SHOWN = "Trusty could not show the result. Check /log before you try again."
NOT_SAVED = "Trusty cannot use its database just now, so nothing was changed. Try again, or tell whoever hosts it."


async def play(
    interaction: Interaction,
    action: Callable[Concatenate[ActionContext[Any], P], Awaitable[None] | None],
    *args: P.args,
    **kwargs: P.kwargs,
) -> None:
    """Run an action in the campaign of this channel."""
    run: Any = action
    await visit(interaction, lambda engine, request, *given: engine.play(request, lambda ctx: run(ctx, *given)), *args)


async def visit(
    interaction: Interaction,
    errand: Callable[Concatenate[Engine, Request, P], Awaitable[Outcome]],
    *args: P.args,
    **kwargs: P.kwargs,
) -> None:
    """Run something that finds its own campaign, or needs none."""
    request, engine = request_from(interaction), interaction.client.engine

    async def work() -> Outcome:
        pasted = request.options
        request.options = await completion.without_notes(engine, request, completion.completers_of(interaction))
        values = {label: request.options[name] for name, label in pasted.items() if isinstance(label, str)}
        given: Any = [values.get(arg, arg) if isinstance(arg, str) else arg for arg in args]
        return await errand(engine, request, *given, **kwargs)

    await _serve(interaction, request, work)


async def press(interaction: Interaction) -> None:
    data: dict[str, Any] = dict(interaction.data or {})
    pressed = controls.read_id(data.get("custom_id", "")) or controls.Pressed("unknown", 0, [])
    request = request_from(interaction, f"button {pressed.action}", pressed.campaign or None)
    args = [*pressed.args, *data.get("values", ())]
    await _serve(interaction, request, lambda: buttons.press(interaction.client.engine, request, args))


async def turn_down(interaction: Interaction, why: str) -> None:
    await Delivery(interaction, refuse(why), Ticket(), Acknowledgement(interaction)).run()


async def _serve(interaction: Interaction, request: Request, work: Callable[[], Awaitable[Outcome]]) -> None:
    admission, progress, ticket = interaction.client.admission, Acknowledgement(interaction), request.ticket or Ticket()
    if admission.is_repeat(request.id):
        return
    with admission:
        try:
            progress.due_after(WORKING_SECONDS)
            if outcome := await _attempt(admission, request, work):
                progress.due_after(QUEUEING_SECONDS)
                await Delivery(interaction, outcome, ticket, progress).run()
        except Exception:
            log.exception("The result of %s could not be shown", request.command)
            await progress.stop()
            with suppress(*SEND_ERRORS):
                send = (
                    interaction.followup.send if interaction.response.is_done() else interaction.response.send_message
                )
                await send(NOT_SHOWN, ephemeral=True)
        finally:
            progress.cancel()
            await ticket.give_up()


async def _attempt(admission: Admission, request: Request, work: Callable[[], Awaitable[Outcome]]) -> Outcome | None:
    try:
        admission.admit(request.user)
        rights.admit(request)
        return await work()
    except Refusal as refusal:
        return refuse(explain(refusal))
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
