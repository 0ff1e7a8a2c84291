"""The names that a text may use, and the keys that they stand for."""

from collections.abc import Iterable
from typing import NamedTuple

from rules import names


class Link(NamedTuple):
    """`role` is the grammar's terminal: NEED, CONDITION, BORNE or SKILL_NAME."""

    role: str
    name: str
    key: str


def spelling(name: str) -> str:
    return names.key(name).replace("-", "")


def condition_key(name: str) -> str:
    """A condition or a property cannot be renamed, so its spelling is its key."""
    return f"condition:{spelling(name)}"


def property_key(name: str) -> str:
    return f"property:{spelling(name)}"


class Vocabulary:
    """Of two links with one spelling, the first counts."""

    def __init__(self, links: Iterable[Link]) -> None:
        self._links: dict[tuple[str, str], Link] = {}
        for link in links:
            self._links.setdefault((link.role, spelling(link.name)), link)

    def find(self, role: str, typed: str) -> Link | None:
        return self._links.get((role, spelling(typed)))

    def names(self, role: str) -> list[str]:
        return [link.name for link in self._links.values() if link.role == role]
