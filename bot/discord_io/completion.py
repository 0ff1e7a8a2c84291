"""Autocomplete, and the way back from a choice's label to its value."""

import asyncio
import logging
import re
from dataclasses import replace
from typing import Any

from discord import app_commands

from bot.cards.text import clip, length
from bot.discord_io.client import Interaction
from bot.discord_io.requests import request_from
from bot.engine import rights
from bot.engine.command import COMMANDS
from bot.engine.engine import Engine
from bot.engine.request import Request
from bot.store.errors import StorageFailure
from rules import Refusal, names

log = logging.getLogger(__name__)

MOST, LONGEST, SECONDS = 25, 100, 2
NOTE = " · "


async def complete(interaction: Interaction, option: str) -> list[app_commands.Choice[str]]:
    """discord.py only logs an error here, so this answers whatever happens."""
    request, engine = request_from(interaction), interaction.client.engine

    async def find() -> dict[str, str]:
        request.options = await without_notes(engine, request)
        return await _offered(engine, request, option)

    try:
        # A thread cannot be cancelled, so work that is too late keeps its campaign's lock until it ends.
        notes = await asyncio.wait_for(asyncio.shield(find()), SECONDS)
    except (Refusal, StorageFailure, TimeoutError):
        return []
    except Exception:
        log.exception("Autocomplete for %s failed", request.command)
        return []
    typed = request.options.get(option) or ""
    start, comma, last = typed.rpartition(",") if COMMANDS[request.command].options[option].several else ("", "", typed)
    done, prefix = set(map(names.key, start.split(","))), f"{start.strip()}, " if comma else ""
    found = [name for name in names.suggest(last, notes, notes) if names.key(name) not in done]
    return [_choice(prefix + name, notes[name]) for name in found if length(prefix + name) <= LONGEST][:MOST]


def _choice(value: str, note: str) -> app_commands.Choice[str]:
    """A note holds no comma, so that in a pasted list it ends where its item does."""
    room, note = LONGEST - length(value + NOTE), re.sub(r"[,，]", "", note)
    return app_commands.Choice(name=f"{value}{NOTE}{clip(note, room)}" if note and room > 3 else value, value=value)


async def _offered(engine: Engine, request: Request, option: str) -> dict[str, str]:
    """Notes by value. Half-typed options must not cost the caller their suggestions."""
    options = {name: value for name, value in request.options.items() if value and isinstance(value, str)}
    options.pop("dice", None)
    found = await engine.suggest(replace(request, options=options), option)
    return dict((item, "") if isinstance(item, str) else (item.value, item.note) for item in found)


async def without_notes(engine: Engine, request: Request) -> dict[str, Any]:
    """The options of a command that was pasted or edited hold choices' labels, and not their values."""
    options = dict(request.options)
    for name, option in rights.admit(request).options.items():
        if option.suggest and NOTE in (typed := options.get(name) or ""):
            try:
                offered = await _offered(engine, replace(request, options=options), name)
            except Refusal:
                continue  # the command itself will say why
            known = {names.key(piece) for value in offered for piece in value.split(",")}
            options[name] = ",".join(_without_note(item, known) for item in typed.split(","))
    return options


def _without_note(item: str, known: set[str]) -> str:
    """A name may hold the mark itself, so the longest known one wins."""
    ends = [mark.start() for mark in re.finditer(NOTE, item[: 2 * LONGEST])]
    return next((item[:end] for end in [len(item), *ends[::-1]] if names.key(item[:end]) in known), item)
