"""`trusty run`: from settings to a connected bot, and back to a closed database."""

import logging
import random
import re

import aiohttp
import discord

from bot.client import Trusty
from bot.settings import Settings
from bot.store import Store
from bot.store.database import open_database
from bot.table.table import Table


class CannotConnect(Exception):
    """The message is for whoever hosts the bot."""


REJECTED = (
    "Discord rejected DISCORD_TOKEN. At https://discord.com/developers/applications, "
    "open your application's Bot page, press Reset Token, and use the new one."
)


def start_logging(level: str) -> None:
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    # The level is only for our own log: at DEBUG, the libraries would print players' text.
    logging.getLogger("bot").setLevel(level)


async def serve(settings: Settings, token: str) -> None:
    if not re.fullmatch(r"[\x21-\x7e]+", token):
        raise CannotConnect("DISCORD_TOKEN holds a space or a character that no token has. Paste it again, alone.")
    async with (
        open_database(settings.database) as database,
        Trusty(Table(Store(database), random.SystemRandom())) as bot,
    ):
        try:
            await bot.start(token)
        except discord.LoginFailure:
            raise CannotConnect(REJECTED) from None
        except (aiohttp.ClientError, OSError) as error:
            raise CannotConnect(
                f"Cannot reach Discord ({type(error).__name__}). Check the network, then try again."
            ) from None
        except (discord.HTTPException, discord.GatewayNotFound, discord.ConnectionClosed) as error:
            raise CannotConnect(f"Discord would not start the bot: {' '.join(str(error).split())[:300]}") from None
