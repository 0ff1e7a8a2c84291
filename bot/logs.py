"""The host's log, which holds no token and no player's text."""

import logging
import traceback
from typing import Any


class WithoutMessages(logging.Formatter):
    """An exception's message often quotes the value that caused it, so only its type and its frames are logged."""

    def formatException(self, ei: Any) -> str:  # noqa: N802
        error: BaseException | None = ei[1]
        chain: list[BaseException] = []
        while error is not None and error not in chain:
            chain.append(error)
            error = error.__cause__ or error.__context__
        blocks = ("".join(traceback.format_tb(error.__traceback__)) + type(error).__name__ for error in reversed(chain))
        return "Traceback (most recent call last):\n" + "\nwhich led to:\n".join(blocks)


def start(level: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(WithoutMessages("%(asctime)s %(levelname)s %(name)s: %(message)s"))
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    # The level is only for our own log: at DEBUG, the libraries would print what players type.
    logging.getLogger("bot").setLevel(level)
