"""The table with no Discord in front of it."""

import itertools
import random

import pytest

from bot.commands.common import campaign_setup, gm
from bot.engine.engine import Engine
from bot.engine.request import Place, Request
from bot.store import Store
from bot.store.database import open_database
from rules import Refusal

CHANNELS = (10, 20)
INTERACTIONS = itertools.count(1)


def request(command, channel=CHANNELS[0]):
    return Request(next(INTERACTIONS), command, user=7, guild=1, place=Place(channel), at=0)


def rest(engine, channel=CHANNELS[0]):
    return engine.play(request("gm rest", channel), gm.rest)


@pytest.fixture
async def engine(tmp_path):
    async with open_database(tmp_path / "trusty.db") as database:
        engine = Engine(Store(database, linger=3600), random.Random(0))
        for channel in CHANNELS:
            await campaign_setup.create(engine, request("campaign create", channel), f"Game {channel}", "cybercore", [])
            await rest(engine, channel)
        yield engine


async def test_what_a_refused_action_changed_never_reaches_the_next(engine):
    def spoil(ctx):
        ctx.meta.name, ctx.world.settings.house.near_miss = "Spoilt", 99
        raise Refusal("No.")

    with pytest.raises(Refusal):
        await engine.play(request("gm rest"), spoil)
    async with engine.open(request("sheet")) as ctx:
        assert (ctx.meta.name, ctx.world.settings.house.near_miss) == ("Game 10", 10)
