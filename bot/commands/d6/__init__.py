"""The D6 game's own commands."""

from bot.engine.context import ActionContext
from rules.d6 import D6

D6Context = ActionContext[D6]
