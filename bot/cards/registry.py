"""Finds a result's card by its type, and each game's part of a shared card by the type of its combatant."""

from collections.abc import Callable
from functools import singledispatch
from typing import Any, TypeVar

from bot.cards.layout import Section
from bot.engine.messages import Message, Result
from rules.combatant import Combatant

R = TypeVar("R", bound=Result)


@singledispatch
def _card(result: Result) -> Message:
    raise NotImplementedError(f"{type(result).__name__} has no card")


card = _card.register
"""Decorates the function that words the result which its parameter names."""


def card_line(kind: type[R], line: Callable[[R], str]) -> None:
    """For a result whose whole card is one sentence."""
    card(kind, lambda result: Message(line(result)))


def render(result: Result) -> Message:
    message = _card(result)
    message.controls, message.files = result.controls, [*result.files, *message.files]
    message.ping, message.slot, message.modal = result.ping, result.slot, result.modal
    return message


@singledispatch
def headline(who: Combatant) -> str:
    """A character or an NPC in one line."""
    raise NotImplementedError


@singledispatch
def details(who: Combatant, world: Any, *, secrets: bool) -> list[str]:
    """What a list of NPCs adds to that line."""
    return []


@singledispatch
def sheet(who: Combatant, world: Any) -> list[Section]:
    raise NotImplementedError
