import itertools
from collections import Counter

import pytest

from bot.entropy import SystemDice


@pytest.mark.parametrize("sides", [4, 6, 100])
def test_evenly_spread_bytes_give_evenly_spread_faces(sides, monkeypatch):
    stream = itertools.cycle(range(256))
    monkeypatch.setattr("os.urandom", lambda size: bytes(itertools.islice(stream, size)))
    dice, each = SystemDice(), 128
    faces = Counter(dice.randint(1, sides) for _ in range(sides * each))
    assert faces == dict.fromkeys(range(1, sides + 1), each)
