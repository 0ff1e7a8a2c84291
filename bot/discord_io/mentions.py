"""Commands as mentions, which Discord lets people tap."""

import re
from collections.abc import Mapping

from bot.engine.command import COMMANDS

_COMMAND = re.compile(r"(?<![^\s*])/([a-z][-a-z0-9]*)( [a-z][-a-z]*)?(?![\w/-])")


def linked(ids: Mapping[str, int], text: str) -> str:
    """`ids` are those of the top-level commands, as Discord gave them."""

    def mention(found: re.Match[str]) -> str:
        top, rest = found[1], found[2] or ""
        name = top + rest if top + rest in COMMANDS else top
        if name not in COMMANDS or top not in ids:
            return found[0]
        return f"</{name}:{ids[top]}>{rest if name == top else ''}"

    return _COMMAND.sub(mention, text) if "/" in text else text
