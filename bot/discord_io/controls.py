"""Buttons and menus that carry all their state in their id, so they outlive any restart."""

from collections.abc import Sequence
from typing import NamedTuple

import discord

from bot.cards.text import clip
from bot.engine.messages import Button, Menu

_PREFIX = "trusty"
MOST_CONTROLS = 25


class Pressed(NamedTuple):
    action: str
    campaign: int
    args: list[str]


def custom_id(control: Button | Menu, campaign: int) -> str:
    return ":".join(map(str, (_PREFIX, control.action, campaign, *control.args)))


def read_id(text: str) -> Pressed | None:
    match text.split(":"):
        case [prefix, action, campaign, *args] if prefix == _PREFIX and campaign.isdecimal():
            return Pressed(action, int(campaign), args)
    return None


def view(controls: Sequence[Button | Menu], campaign: int) -> discord.ui.View:
    built = discord.ui.View(timeout=None)
    for control in controls[:MOST_CONTROLS]:
        built.add_item(_item(control, custom_id(control, campaign)))
    built.stop()  # presses arrive through on_interaction, so discord.py need not keep the view
    return built


def _item(control: Button | Menu, item_id: str) -> discord.ui.Item[discord.ui.View]:
    if isinstance(control, Button):
        return discord.ui.Button(
            label=clip(control.label, 80),
            style=discord.ButtonStyle[control.style],
            custom_id=item_id,
            disabled=control.spent,
        )
    options = [
        discord.SelectOption(
            label=clip(choice.label, 100), value=choice.value, description=clip(choice.note, 100) or None
        )
        for choice in control.choices
    ]
    return discord.ui.Select(
        placeholder="Choose one or more" if control.many else "Choose one",
        options=options,
        max_values=len(options) if control.many else 1,
        custom_id=item_id,
    )
