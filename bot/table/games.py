"""The games that a campaign can play."""

from bot.table.cybercore.game import CYBERCORE
from bot.table.d6.game import SKILL_GAME
from bot.table.game import AnyGame
from bot.table.head import System

GAMES: dict[System, AnyGame] = {"cybercore": CYBERCORE, "d6": SKILL_GAME}
