"""One action from start to end: who may, lock, draft, commit, and where its messages go. It knows no game."""

from bot.engine.command import Command, Does, Who, button
from bot.engine.engine import Call
from bot.engine.messages import Button, Choice, Menu, Outcome, Result
from bot.engine.options import Option

__all__ = ["Button", "Call", "Choice", "Command", "Does", "Menu", "Option", "Outcome", "Result", "Who", "button"]
