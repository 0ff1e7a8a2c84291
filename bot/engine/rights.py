"""Holds a request to what its command declares."""

from typing import Any

from bot.engine.command import COMMANDS, Command, Who
from bot.engine.context import ActionContext
from bot.engine.request import Request
from rules import Refusal


def admit(request: Request) -> Command:
    """The checks that need no campaign, which every command, button and autocomplete meets first."""
    command = COMMANDS.get(request.command)
    if command is None:
        raise Refusal("Trusty does not know that command or button. /help lists what it can do.")
    if request.guild is None and command.who is not Who.ANYONE:
        raise Refusal("Campaigns live in a server. Use this command in your campaign's channel.")
    if not request.has_bot and command.who is not Who.ANYONE:
        raise Refusal("Campaigns need Trusty in this server. Ask a member with Manage Server to add it.")
    return command


def check(ctx: ActionContext[Any, Any], command: Command) -> None:
    if command.handler_for(ctx.world) is None:
        raise Refusal(f"That belongs to the other game: {ctx.meta.name} plays {ctx.game.title}. See /help.")
    if not ctx.is_gm:
        _check_player(ctx, command)
    allowed = ctx.world.settings.house.typed_dice
    if "dice" in ctx.request.options and allowed != "everyone" and not (ctx.is_gm and allowed == "gm"):
        who = "Only a GM" if allowed == "gm" else "Nobody"
        raise Refusal(f"{who} may type dice here (the house rule typed dice). Leave dice out, and Trusty rolls.")


def _check_player(ctx: ActionContext[Any, Any], command: Command) -> None:
    who = command.who
    if who is Who.GM or (who is Who.LINKER and not ctx.meta.may_link(ctx.request)):
        raise Refusal(f"Only a GM of {ctx.meta.name} can do that. Ask one, or have them run /campaign gm.")
    if who is Who.MANAGER and not ctx.request.manages_server:
        raise Refusal(f"That takes a GM of {ctx.meta.name}, or a member with Manage Server. Ask one of them.")
    if who is Who.EDITOR and ctx.world.settings.house.sheet_edits == "gm":
        raise Refusal("Only a GM can do that here (the house rule sheet edits). Ask one.")
    for name, value in ctx.request.options.items():
        if value and name in command.options and command.options[name].gm_only:
            raise Refusal(f"Only a GM can use {name}. Leave it out, or ask one.")
