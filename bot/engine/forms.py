"""A command whose options are typed into a modal."""

from collections.abc import Mapping
from typing import get_args

from bot.engine.command import FORM, Command, Does, Who
from bot.engine.messages import Blank, Modal

SHORT = 250


def form(action: str, title: str, who: Who, does: Does) -> Command:
    """Its handler has up to five options, each text or a `Literal`, and each one's description is its label."""
    return Command(FORM + action, title, who, does)


def modal(command: Command, typed: Mapping[str, str] | None = None) -> Modal:
    blanks = [
        Blank(
            name,
            option.description,
            option.required,
            option.longest or SHORT,
            (typed or {}).get(name, ""),
            get_args(option.type),
        )
        for name, option in command.options.items()
    ]
    return Modal(command.name.removeprefix(FORM), command.description, blanks)
