"""Kills, races and repeats."""

import asyncio
import random
import signal
import sqlite3
from contextlib import closing

from tests.support.loopback import GUILDS
from tests.support.process import Room, until


def barrage(rooms, each):
    return [asyncio.create_task(room.hit()) for _ in range(each) for room in rooms]


async def call_off(tasks):
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)


async def test_a_kill_under_load_loses_no_announced_action_and_half_applies_none(discord, bot, request):
    rng = random.Random(0)
    for _ in range(request.config.getoption("--kills")):
        rooms = [await Room.open(discord, rng.choice(GUILDS)) for _ in range(4)]
        flying = barrage(rooms, 30)
        await asyncio.wait([rng.choice(flying[:80])])
        await asyncio.sleep(rng.uniform(0, 0.005))
        await bot.stop(signal.SIGKILL)
        await call_off(flying)
        await bot.start()
        for room in rooms:
            hits = await room.hits_so_far()
            assert len(room.cards()) <= hits <= 30
            if hits:
                await room.do("undo")
                assert await room.hits_so_far() == hits - 1
    with closing(sqlite3.connect(bot.database)) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


async def test_simultaneous_commands_all_count_in_one_campaign_and_across_many(discord, bot):
    rooms = [await Room.open(discord) for _ in range(20)]
    await asyncio.gather(*barrage(rooms[:1], 40), *barrage(rooms, 5))
    assert [await room.hits_so_far() for room in rooms] == [45] + [5] * 19


async def test_two_people_cannot_both_take_one_channel(discord, bot):
    room = Room(discord, await discord.channel())
    replies = await asyncio.gather(*(room.do("campaign create", name=name) for name in "AB"))
    assert sorted(reply.private for reply in replies) == [False, True]


async def test_an_interaction_delivered_twice_counts_once_even_across_a_restart(discord, bot, room):
    reply = await room.hit()
    await discord.deliver_again(reply)
    assert await room.hits_so_far() == 1
    await bot.stop(signal.SIGKILL)
    await bot.start()
    await discord.deliver_again(reply)
    assert (await room.hits_so_far(), len(room.cards())) == (1, 1)


async def test_sigterm_finishes_what_is_in_flight_and_exits_0(discord, bot, room):
    flying = barrage([room], 60)
    await until(lambda: len(room.cards()) >= 3)
    assert await bot.stop() == 0
    await call_off(flying)
    await bot.start()
    assert await room.hits_so_far() == len(room.cards())
    await room.do("undo")
    await until(lambda: room.cards("~~"))
