"""Cybercore's own commands."""

from bot.engine.context import ActionContext
from rules.cybercore import Cybercore

CyberContext = ActionContext[Cybercore]
