"""The Previous and Next buttons of a list."""

from dataclasses import replace

from bot.engine import Call, Does, Outcome, Who, button
from bot.engine.command import COMMANDS
from rules import Refusal


@button("page", Who.PLAYER, Does.READ)
async def turn_page(call: Call, command: str, subject: int, page: int) -> Outcome:
    if not COMMANDS[command].paged:
        raise Refusal("That list has no pages.")
    # Asking as the command itself gives the page exactly that command's rights.
    outcome = await call.engine.execute(replace(call.request, command=command, page_subject=subject, page=page))
    return replace(outcome, in_place=True)
