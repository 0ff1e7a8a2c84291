"""Attacks in either game: what leads to the game's own attack, and what the journal keeps for Again."""

from collections.abc import Awaitable
from typing import Any

from bot.table.act import AnyAct
from bot.table.events import Event
from bot.table.results import Button
from rules import Refusal

NARRATION_LENGTH = 500


def attack(act: AnyAct) -> Awaitable[None] | None:
    if len(act.narration or "") > NARRATION_LENGTH:
        raise Refusal(f"The limit for say is {NARRATION_LENGTH} characters. Post the rest as a message.")
    return act.game.attack(act)


def again_button(interaction: int) -> Button:
    return Button("Again", "again", (interaction,), "primary")


async def again(act: AnyAct, interaction: str) -> None:
    entry = await act.store.journal.find(act.saved.id, int(interaction))
    order: dict[str, Any] | None = Event.model_validate_json(entry.event).order if entry else None
    if entry is None or order is None or entry.status == "undone":
        raise Refusal("That attack was taken back. Use /attack for a new one.")
    act.game.again(act, order)
