"""The one way in which the rules say no."""


class Refusal(Exception):
    """A request that the rules turn down. The message is plain text that says why, and what to do next.

    Objects passed to the refusing call may be half changed, so work on a copy that can be thrown away.
    """

    def __init__(self, message: str, *, option: str | None = None) -> None:
        super().__init__(message)
        self.option = option
        """The input at fault, where there is exactly one."""
