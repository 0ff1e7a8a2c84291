"""The games that a campaign can play."""

from bot.commands.cybercore.game import CYBERCORE
from bot.commands.d6.game import SKILL_GAME
from bot.commands.game import AnyGame
from bot.engine.meta import System

GAMES: dict[System, AnyGame] = {"cybercore": CYBERCORE, "d6": SKILL_GAME}
