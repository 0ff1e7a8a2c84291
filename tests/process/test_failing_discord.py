"""Discord fails after the commit. The action stands, and is shown exactly once."""

import asyncio

import pytest

from tests.support.limits import text_of
from tests.support.loopback import RESET
from tests.support.process import Room, until


@pytest.mark.parametrize(("status", "code"), [(404, 10062), (503, 0), (RESET, 0), (429, 0)])
async def test_an_answer_that_fails_still_reaches_the_channel(discord, room, status, code):
    discord.failures.append(("/callback", status, code))
    attack = asyncio.create_task(room.hit())
    await until(room.cards)
    attack.cancel()
    assert (await room.hits_so_far(), len(room.cards())) == (1, 1)


async def test_a_secret_answer_that_fails_is_never_posted(discord, bot, room):
    posted = len(discord.public(room.channel))
    discord.failures.append(("/callback", 404, 10062))
    listing = asyncio.create_task(room.do("npc list"))
    await until(lambda: "not delivered" in bot.log)
    listing.cancel()
    await room.hits_so_far()
    assert len(discord.public(room.channel)) == posted


async def test_play_goes_on_after_the_gateway_reconnects(discord, room):
    await room.hit()
    await discord.drop_gateway()
    await room.hit()
    assert await room.hits_so_far() == 2


async def test_a_missing_permission_is_named(discord, room):
    discord.bot_rights &= ~(1 << 14)
    discord.failures.append(("POST /channels", 403, 50013))
    reply = await room.do("npc add", name="Turret")
    await until(lambda: "Give Trusty Embed Links in" in reply.text)
    other = Room(discord, await discord.channel())
    assert "Embed Links" in (await other.do("campaign create", name="Other")).text


async def fight_in_a_thread(discord, room):
    thread = Room(discord, await discord.channel(parent=room.channel))
    await thread.do("fight start")
    return thread


async def test_an_archived_thread_stalls_nothing(discord, room):
    thread = await fight_in_a_thread(discord, room)
    discord.failures += [("POST /channels", 400, 50083), ("PATCH /channels", 400, 50083)]
    reply = await room.hit()
    await until(lambda: "archived" in reply.text)
    assert "Round" in (await thread.do("fight next")).line and await room.hits_so_far() == 1


@pytest.mark.parametrize("noticed", [True, False])
async def test_a_fight_in_a_deleted_thread_goes_on_elsewhere(discord, room, noticed):
    thread = await fight_in_a_thread(discord, room)
    await discord.delete_channel(thread.channel, tell_the_bot=noticed)
    await discord.settle()
    reply = await room.hit()
    await until(lambda: "channel is gone" in reply.text or not reply.private)
    assert "goes on here" in text_of((await room.do("fight start")).messages[0])
