"""`trusty run`: from settings to a connected bot, and back to a closed database."""

import asyncio
import gc
import logging
import re
import signal
from contextlib import suppress

import aiohttp
import discord

from bot.client import Trusty
from bot.entropy import SystemDice
from bot.settings import Settings
from bot.store import Store
from bot.store.database import open_database
from bot.table.table import Table

log = logging.getLogger(__name__)

SHUTDOWN_SECONDS = 20
ALLOCATIONS_BETWEEN_COLLECTIONS = 10_000
REJECTED = (
    "Discord rejected DISCORD_TOKEN. At https://discord.com/developers/applications, "
    "open your application's Bot page, press Reset Token, and use the new one."
)


class CannotConnect(Exception):
    """The message is for whoever hosts the bot."""


async def serve(settings: Settings, token: str) -> None:
    if not re.fullmatch(r"[\x21-\x7e]+", token):
        raise CannotConnect("DISCORD_TOKEN holds a space or a character that no token has. Paste it again, alone.")
    # Looking through the libraries' objects for garbage, again and again, took a fifth of an attack's CPU.
    gc.collect()
    gc.freeze()
    gc.set_threshold(ALLOCATIONS_BETWEEN_COLLECTIONS)
    stopping = asyncio.create_task(_stop_signal().wait())
    async with (
        open_database(settings.database) as database,
        Trusty(Table(Store(database), SystemDice()), settings.rate_limit) as bot,
    ):
        running = asyncio.create_task(_connect(bot, token))
        await asyncio.wait([running, stopping], return_when=asyncio.FIRST_COMPLETED)
        with suppress(TimeoutError):
            await asyncio.wait_for(bot.door.close(), SHUTDOWN_SECONDS)
        running.cancel()
        with suppress(asyncio.CancelledError):
            await running
    log.info("Stopped")


def _stop_signal() -> asyncio.Event:
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGTERM, signal.SIGINT):
        try:
            loop.add_signal_handler(number, stop.set)
        except NotImplementedError:  # Windows
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    return stop


async def _connect(bot: Trusty, token: str) -> None:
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
