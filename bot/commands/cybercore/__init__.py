"""Cybercore's own commands, and its handlers of the shared ones."""

from bot.commands.game import Game
from bot.engine.context import ActionContext
from rules.cybercore import Cybercore

CyberContext = ActionContext[Cybercore, Game[Cybercore]]
