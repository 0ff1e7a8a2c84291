"""The one way in which the rules say no."""

from collections.abc import Iterator
from contextlib import contextmanager


class Refusal(Exception):
    """A request that the rules turn down. The message is plain text that says why, and what to do next.

    Objects passed to the refusing call may be half changed, so work on a copy that can be thrown away.
    """

    def __init__(self, message: str, *, option: str | None = None) -> None:
        super().__init__(message)
        self.option = option
        """The input at fault, where there is exactly one."""


@contextmanager
def blaming(option: str | None) -> Iterator[None]:
    """Name the input that any refusal in this block is about."""
    try:
        yield
    except Refusal as refusal:
        refusal.option = option
        raise
