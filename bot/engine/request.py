"""Who asked for what, and where."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from bot.engine.ordering import Ticket


class Place(NamedTuple):
    channel: int
    parent: int | None = None
    """The channel that a thread belongs to."""
    private: bool = False
    """Whether it is a private thread."""


@dataclass(slots=True)
class Request:
    id: int
    """The interaction's id, which is the same if Discord delivers it twice."""
    command: str
    """A key of the rights table, such as `weapon add` or `button again`."""
    user: int
    guild: int | None
    place: Place
    at: int
    manages_server: bool = False
    options: Mapping[str, Any] = field(default_factory=dict)
    """Only those that the user gave."""
    campaign: int | None = None
    """For a button, the campaign that posted it."""
    pressed_card: tuple[str, str] = ("", "")
    """For a button, its message's text and its embed's."""
    upload_limit: int = 8 << 20
    has_bot: bool = True
    """False in a server where only the caller has installed Trusty, for themselves."""
    in_forum: bool = False
    ticket: Ticket | None = None
