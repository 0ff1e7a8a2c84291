import sys

import pytest

from tests.support.loopback import Discord
from tests.support.process import TOKEN, Process, Room, until

collect_ignore_glob = ["test_*.py"] if sys.platform == "win32" else []  # they need POSIX signals


@pytest.fixture
async def discord():
    async with Discord() as server:
        yield server
        assert server.faults == []


@pytest.fixture
async def bot(discord, tmp_path):
    async with Process(discord, tmp_path) as process:
        yield process
        assert "Traceback" not in process.log and TOKEN not in process.log, process.log


@pytest.fixture
async def room(discord, bot):
    room = await Room.open(discord)
    await until(lambda: room.cards("On stage"))
    return room
