"""`/check`, which each game handles."""

from typing import Annotated

from bot.engine import Command, Does, Who

CHECK = Command("check", "Roll a skill; in D6, one or two together", Who.PLAYER, Does.CHANGE, dice=True)
Secret = Annotated[bool, "Only you see the result"]
