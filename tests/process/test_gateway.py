import pytest

from tests.support.process import Process, Room


async def test_the_session_is_resumed_after_failed_handshakes(discord, tmp_path):
    async with Process(discord, tmp_path):
        room = await Room.open(discord)
        discord.gateway_faults = [503, 1001]
        await discord.drop_gateway()
        await room.hit()
        assert (discord.logins, await room.hits_so_far()) == (["identify", "resume"], 1)


@pytest.mark.parametrize(
    ("fault", "cure"), [(4004, "Reset Token"), (4011, "TRUSTY_SHARDS"), (503, "Cannot reach Discord")]
)
async def test_a_gateway_that_turns_the_bot_away_gives_the_cure(discord, tmp_path, fault, cure):
    discord.gateway_faults = [fault]
    code, output = await Process(discord, tmp_path).run("run")
    assert code == 1 and cure in output.splitlines()[-1]


async def test_a_restart_keeps_the_familiarity(bot, room):
    await room.hit()
    assert await bot.stop() == 0
    await bot.start()
    assert await room.hits_so_far() == 1
