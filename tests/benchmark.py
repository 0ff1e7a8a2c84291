"""Trusty beside the floor, both as real processes against a Discord on loopback. Run: python -m tests.benchmark

The floor is a bare discord.py bot that answers with a fixed card. Each figure is the median of rounds that alternate
between the bots, so that a busy moment on the machine weighs on both.
"""

import asyncio
import statistics
import sys
import tempfile
import time
from contextlib import AsyncExitStack

import psutil

from tests.support.loopback import GUILDS, Discord
from tests.support.process import FLOOR, Process, Room

ROUNDS, ALONE, TABLES, EACH = 9, 100, 50, 20
MOST = {"latency": 3.0, "cpu": 3.0, "memory": 1.6, "ten times the size": 1.25}


async def start(stack, *argv):
    discord = await stack.enter_async_context(Discord())
    return await stack.enter_async_context(Process(discord, stack.enter_context(tempfile.TemporaryDirectory()), *argv))


async def populate(bot, campaigns, characters, attacks):
    """Many campaigns, of which the first has this many characters and logged attacks."""
    rooms = [await Room.open(bot.discord, characters=characters)]
    rooms += [await Room.open(bot.discord, GUILDS[number % len(GUILDS)]) for number in range(1, campaigns)]
    for room in rooms:
        await room.do("weapon edit", weapon="Rifle", shots=0)
    await milliseconds(attacks, rooms[0].do, "attack", tl=60)
    return rooms


async def milliseconds(times, send, *args, **options):
    replies = [await send(*args, **options) for _ in range(times)]
    assert not any(reply.private for reply in replies), "a command was refused"
    return statistics.median(reply.seconds for reply in replies) * 1000


async def alone(room, **options):
    """Each attack adds to the log, so the campaigns end larger than they start."""
    return await milliseconds(ALONE, room.do, "attack", **options or {"tl": 60})


async def measure(bot, rooms):
    process, latency = psutil.Process(bot.process.pid), await alone(rooms[0])
    cpu, clock = sum(process.cpu_times()[:2]), time.perf_counter()
    await asyncio.gather(*(milliseconds(EACH, room.do, "attack", tl=60) for room in rooms[1 : TABLES + 1]))
    return {
        "latency": latency,
        "cpu": (sum(process.cpu_times()[:2]) - cpu) * 1000 / (TABLES * EACH),
        "memory": process.memory_info().rss / 2**20,
        "rate": TABLES * EACH / (time.perf_counter() - clock),
    }


async def against_the_floor(floor, trusty, rooms):
    bare = [Room(floor.discord, await floor.discord.channel()) for _ in range(TABLES + 1)]
    rounds = [(await measure(floor, bare), await measure(trusty, rooms)) for _ in range(ROUNDS)]
    for index, name in enumerate(("floor", "Trusty")):
        m = {key: statistics.median(pair[index][key] for pair in rounds) for key in rounds[0][0]}
        print(
            f"{name}: {m['latency']:.2f} ms, {m['cpu']:.2f} ms of CPU, {m['memory']:.0f} MB, {m['rate']:.0f} attacks/s"
        )
    return {
        key: statistics.median(ours[key] / base[key] for base, ours in rounds) for key in ("latency", "cpu", "memory")
    }


async def other_work(floor, trusty):
    """Reported beside the floor's latency, with no bound of their own."""
    bare = Room(floor.discord, await floor.discord.channel())
    duel, fight = [await Room.open(trusty.discord, GUILDS[1], characters=5) for _ in range(2)]
    await fight.do("npc add", name="Guard", count=10)
    await fight.do("fight start")
    typing = (fight.player, fight.channel, "attack", {"target": "gu"})
    for name, work in {
        "an attack on an NPC, with ammunition": lambda: alone(duel, target="Drone"),
        "the same in a fight of 12": lambda: alone(fight, target="Drone"),
        "autocomplete": lambda: milliseconds(ALONE, trusty.discord.slash, *typing, focused="target", settle=False),
    }.items():
        rounds = [(await alone(bare), await work()) for _ in range(ROUNDS)]
        ratio = statistics.median(ours / base for base, ours in rounds)
        print(f"{name}: {statistics.median(ours for _, ours in rounds):.2f} ms, {ratio:.2f}x")


async def main():
    async with AsyncExitStack() as stack:
        floor, usual, large = await start(stack, FLOOR), await start(stack), await start(stack)
        small_rooms, large_rooms = await populate(usual, 100, 5, 200), await populate(large, 1000, 50, 2000)
        growth = statistics.median([await alone(large_rooms[0]) / await alone(small_rooms[0]) for _ in range(ROUNDS)])
        ratios = await against_the_floor(floor, usual, small_rooms) | {"ten times the size": growth}
        await other_work(floor, usual)
    for name, ratio in ratios.items():
        print(f"{name}: {ratio:.2f}x (at most {MOST[name]})")
    return any(ratio > MOST[name] for name, ratio in ratios.items())


if __name__ == "__main__":
    sys.exit(asyncio.run(main()))
