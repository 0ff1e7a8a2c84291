"""The D6 game's own commands."""

from bot.table.act import Act
from rules.d6 import D6

D6Act = Act[D6]
