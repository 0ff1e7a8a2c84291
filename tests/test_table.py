"""The table with no Discord in front of it."""

import itertools
import random

import pytest

from bot.store import Store
from bot.store.database import open_database
from bot.table.common import founding, gm
from bot.table.request import Place, Request
from bot.table.table import Table
from rules import Refusal

CHANNELS = (10, 20)
INTERACTIONS = itertools.count(1)


def request(command, channel=CHANNELS[0]):
    return Request(next(INTERACTIONS), command, user=7, guild=1, place=Place(channel), at=0)


def rest(table, channel=CHANNELS[0]):
    return table.play(request("gm rest", channel), gm.rest)


@pytest.fixture
async def table(tmp_path):
    async with open_database(tmp_path / "trusty.db") as database:
        table = Table(Store(database, linger=3600), random.Random(0))
        for channel in CHANNELS:
            await founding.create(table, request("campaign create", channel), f"Game {channel}", "cybercore", [])
            await rest(table, channel)
        yield table


async def test_what_a_refused_action_changed_never_reaches_the_next(table):
    def spoil(act):
        act.head.name, act.world.settings.house.near_miss = "Spoilt", 99
        raise Refusal("No.")

    with pytest.raises(Refusal):
        await table.play(request("gm rest"), spoil)
    async with table.open(request("sheet")) as act:
        assert (act.head.name, act.world.settings.house.near_miss) == ("Game 10", 10)
