"""Autocomplete callbacks. discord.py only logs their errors, so each one answers whatever happens."""

import logging
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import replace
from typing import Any

from discord import app_commands

from bot.cards.text import clip
from bot.store.errors import StorageFailure
from bot.table import rights
from bot.table.common import suggestions
from bot.table.request import Request
from bot.table.results import Choice
from bot.table.table import Table
from bot.wire import Interaction
from bot.wire.requests import request_from
from rules import Refusal

log = logging.getLogger(__name__)

Completer = Callable[[Interaction, str], Coroutine[Any, Any, list[app_commands.Choice[str]]]]


def completer(find: Callable[[Table, Request, str], Awaitable[list[Choice]]]) -> Completer:
    async def complete(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        request = request_from(interaction)
        # Half-typed options must not cost the caller their suggestions.
        options = {name: value for name, value in request.options.items() if value and isinstance(value, str)}
        options.pop("dice", None)
        try:
            rights.admit(request)
            found = await find(interaction.client.table, replace(request, options=options), typed)
        except (Refusal, StorageFailure):
            return []
        except Exception:
            log.exception("Autocomplete for %s failed", request.command)
            return []
        return [
            app_commands.Choice(name=clip(f"{label} · {note}" if note else label, 100), value=value)
            for label, value, note in found
        ]

    return complete


def one(source: suggestions.Source) -> Completer:
    return completer(lambda table, request, typed: suggestions.suggest(table, request, source, typed, several=False))


def several(source: suggestions.Source) -> Completer:
    return completer(lambda table, request, typed: suggestions.suggest(table, request, source, typed, several=True))
