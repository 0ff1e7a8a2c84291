"""The D6 game's own commands, and its handlers of the shared ones."""

from bot.commands.game import Game
from bot.engine.context import ActionContext
from rules.d6 import D6

D6Context = ActionContext[D6, Game[D6]]
