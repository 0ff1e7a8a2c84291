"""The buttons that run a command with no options: Previous and Next, Share, and those of a panel."""

from dataclasses import replace

from bot.engine import Call, Does, Outcome, Who, button
from bot.engine.command import COMMANDS
from rules import Refusal


async def _as(call: Call, command: str, subject: int, page: int = 0, *, shared: bool = False) -> Outcome:
    """Asking as the command itself gives the button exactly that command's rights."""
    request = replace(call.request, command=command, args=(), page_subject=subject, page=page, shared=shared)
    return await call.engine.execute(request)


@button("page", Who.PLAYER, Does.READ)
async def turn_page(call: Call, command: str, subject: int, page: int) -> Outcome:
    if not COMMANDS[command].paged:
        raise Refusal("That list has no pages. Run its command again.")
    return replace(await _as(call, command, subject, page, shared=not call.request.on_private), in_place=True)


@button("share", Who.ANYONE, Does.READ)
async def share(call: Call, command: str, subject: int, page: int) -> Outcome:
    return await _as(call, command, subject, page, shared=True)


@button("run", Who.PLAYER, Does.READ)
async def run(call: Call, command: str, subject: int) -> Outcome:
    return await _as(call, command, subject)
