"""What an action has to show. All text here is plain: the cards escape it, and add the Markdown."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, Self

from bot.store.records import Posted


class Button(NamedTuple):
    label: str
    action: str
    """With `args`, this is in posted messages for good, so neither may change its meaning."""
    args: tuple[int | str, ...] = ()
    style: Literal["primary", "secondary", "success", "danger"] = "secondary"
    spent: bool = False


class Choice(NamedTuple):
    label: str
    value: str
    note: str = ""


class Menu(NamedTuple):
    prompt: str
    action: str
    args: tuple[int | str, ...]
    choices: Sequence[Choice]
    many: bool = False


class Upload(NamedTuple):
    name: str
    content: bytes


@dataclass(frozen=True)
class Result:
    line: str
    """One line that stands alone."""
    controls: Sequence[Button | Menu] = field(default=(), kw_only=True)
    files: Sequence[Upload] = field(default=(), kw_only=True)
    ping: Sequence[int] = field(default=(), kw_only=True)
    slot: str | None = field(default=None, kw_only=True)
    """A new card in a slot retires the buttons of the one before."""
    see: int | None = field(default=None, kw_only=True)
    """A channel to point to."""

    def after(self, words: str) -> Self:
        return replace(self, line=words + self.line) if words else self


class Gauge(NamedTuple):
    value: int
    cap: int
    marks: Sequence[int] = ()


class Row(NamedTuple):
    label: str
    text: str = ""
    gauge: Gauge | None = None
    users: Sequence[int] = ()
    channels: Sequence[int] = ()
    struck: bool = False
    at: int | None = None
    narration: str | None = None


class Section(NamedTuple):
    title: str
    rows: Sequence[Row | str]


@dataclass(frozen=True)
class Notice(Result):
    """A line, with a few rows of working."""

    rows: Sequence[Row | str] = ()


@dataclass(frozen=True)
class Listing(Result):
    """Rows under headings, on as many pages as they need."""

    title: str
    sections: Sequence[Section]
    page: int = 0
    source: tuple[str, int] | None = None
    """The command and the subject that would list it again, for the page buttons."""


class Revision(NamedTuple):
    """A change to an earlier card. Without a result, it is struck out."""

    card: Posted
    result: Result | None = None


@dataclass
class Outcome:
    """Everything to send once an action is committed."""

    answer: Result
    private: bool = False
    in_place: bool = False
    """Whether the answer replaces the message whose button was pressed."""
    campaign: int = 0
    seq: int = 0
    """The journal entry, or 0 where nothing changed."""
    posts: Sequence[tuple[int, Result]] = ()
    """Further messages, each with its channel."""
    revisions: Sequence[Revision] = ()
    refreshed: Sequence[Result] = ()
    """New content for the cards that hold these results' slots."""
    retired: Sequence[str] = ()
    """Slots whose cards lose their buttons."""
    heavy: bool = False
    """Whether making its cards could keep other tables waiting."""
