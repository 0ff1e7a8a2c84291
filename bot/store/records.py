"""The shapes that go into and come out of the store."""

from dataclasses import dataclass, field
from itertools import islice
from typing import Any, Literal, NamedTuple

Status = Literal["live", "undone", "replaced"]

KEPT_PARSED = 9


class Record(NamedTuple):
    name: str
    body: str


class Change(NamedTuple):
    """A record's new content. A body of None deletes it."""

    kind: str
    id: int
    name: str
    body: str | None


@dataclass
class Saved:
    """A campaign exactly as it is on disk."""

    id: int
    guild: int
    head: str
    seq: int = 0
    records: dict[str, dict[int, Record]] = field(default_factory=dict)
    size: int = 0
    """Characters of JSON in the records."""
    parsed: dict[str, Any] = field(default_factory=dict)
    """A few records' objects, by their text. Whoever uses one takes it out, so a discarded change never shows here."""

    def keep_parsed(self, parsed: dict[str, Any]) -> None:
        """The next action tends to want the same records as the last."""
        self.parsed = dict(islice(parsed.items(), KEPT_PARSED))

    def apply(self, changes: list[Change]) -> None:
        for kind, record_id, name, body in changes:
            records = self.records.setdefault(kind, {})
            if old := records.pop(record_id, None):
                self.size -= len(old.body)
            if body is not None:
                records[record_id] = Record(name, body)
                self.size += len(body)


class Entry(NamedTuple):
    """One row of the journal."""

    seq: int
    interaction_id: int
    at: int
    member: int | None
    command: str
    event: str
    narration: str | None
    status: Status = "live"


@dataclass
class Commit:
    """All that one action writes."""

    entry: Entry
    head: str
    changes: list[Change]
    snapshot: list[Change] | None
    """What would undo the changes, or None for an action that cannot be undone."""
    statuses: dict[int, Status]
    forgotten: int | None = None
    """A member whose trace leaves the journal."""


class Posted(NamedTuple):
    """A message that the bot has sent."""

    seq: int
    message_id: int
    channel_id: int
    line: str
    slot: str | None
