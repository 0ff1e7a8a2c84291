"""Cybercore's own commands."""

from bot.table.act import Act
from rules.cybercore import Cybercore

CyberAct = Act[Cybercore]
