"""Slash commands. A cog declares options and names the table's action; it holds no rules.

A command with many options passes none on: its action reads them as one validated form.
"""

from bot.cogs.attack import Attacks
from bot.cogs.campaign import Campaign
from bot.cogs.character import Characters
from bot.cogs.check import Checks
from bot.cogs.d6 import SkillGame
from bot.cogs.effect import Effects
from bot.cogs.fight import Fights
from bot.cogs.gm import Gm
from bot.cogs.history import History
from bot.cogs.npc import Npcs
from bot.cogs.session import Sessions
from bot.cogs.skill import Skills
from bot.cogs.tools import Tools
from bot.cogs.trick import Tricks
from bot.cogs.weapon import Weapons

COGS = (
    Campaign,
    Characters,
    Skills,
    Weapons,
    Tricks,
    Attacks,
    Checks,
    SkillGame,
    Fights,
    Npcs,
    Effects,
    Gm,
    History,
    Sessions,
    Tools,
)
