"""What the handling of an interaction needs of the Discord client."""

from typing import TypeAlias

import discord
from discord.ext import commands

from bot.discord_io.admission import Admission
from bot.engine.engine import Engine


class Client(commands.Bot):
    engine: Engine
    admission: Admission
    command_ids: dict[str, int]


Interaction: TypeAlias = discord.Interaction[Client]
