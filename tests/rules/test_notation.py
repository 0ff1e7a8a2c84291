import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules import Refusal
from rules.dice import roll


class Faces:
    def __init__(self, *faces):
        self.faces, self.asked = list(faces), []

    def randint(self, low, high):
        self.asked.append((low, high))
        return self.faces.pop(0) if self.faces else high


@pytest.mark.parametrize(
    ("text", "faces", "total", "comment"),
    [
        ("2D6 + 3", [1, 4], 8, ""),
        ("d%", [100], 100, ""),
        ("4D+2", [1, 2, 3, 4], 12, ""),
        ("2+3*d4", [2], 8, ""),
        ("(3d6−1)×-2", [1, 2, 3], -10, ""),
        ("4d6kh3", [5, 1, 6, 2], 13, ""),
        ("4D k3", [5, 1, 6, 2], 13, ""),
        ("4Dkh", [5, 1, 6, 2], 6, ""),
        ("2d20KL", [15, 3], 3, ""),
        ("4d6dl", [5, 1, 6, 2], 13, ""),
        ("4d6dh2", [5, 1, 6, 2], 3, ""),
        ("2d6kh5", [1, 2], 3, ""),
        ("2d6!", [6, 6, 1, 2], 15, ""),
        ("2d6!kh2", [6, 5, 1], 11, ""),
        ("２ｄ６＋１ Ｆire", [1, 1], 3, "Ｆire"),
        ("2d6 ‒1", [2, 2], 3, ""),
        ("d20 \u200b➕\ufe0f 5", [4], 9, ""),
        ("1d6 kick", [2], 2, "kick"),
        ("d6+5 damage", [2], 7, "damage"),
        ("d6+5 do it", [2], 7, "do it"),
        ("3D dodge", [1, 1, 1], 3, "dodge"),
        ("d20#2nd try", [7], 7, "2nd try"),
    ],
)
def test_notation(text, faces, total, comment):
    rolled = roll(text, rng := Faces(*faces))
    assert (rolled.total, rolled.comment, len(rng.asked)) == (total, comment, len(faces))


def test_faces_are_asked_for_from_left_to_right():
    roll("d4 + 2*(d% - D8)", rng := Faces())
    assert rng.asked == [(1, 4), (1, 100), (1, 8)]


def test_a_die_explodes_at_most_100_times():
    assert roll("d2!", Faces()).total == 2 * 101


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("9999999d999999999", "1,000 dice"),
        ("600d6+600d6", "1,000 dice"),
        ("d10001", "10,000 sides"),
        ("(" * 11 + "1" + ")" * 11, "10 brackets"),
        ("1+" * 100 + "1", "200 characters"),
        ("1d1!", "for ever"),
        ("1d0", "at least 1"),
        ("(1d6", "closing bracket"),
        *(
            (text, "I expected")
            for text in (
                "",
                "banana",
                "d",
                "1d6+",
                "1d6/2",
                "1d6 / 2",
                "1d6 x2",
                "4d6 r1",
                "1d6 d8",
                "1d6 2",
                "2d6²",
                "1.5",
            )
        ),
    ],
)
def test_refusals_come_before_any_die(text, why):
    with pytest.raises(Refusal, match=why):
        roll(text, rng := Faces())
    assert rng.asked == []


@settings(max_examples=500)
@given(st.text() | st.text("0123456789dDkhl!%+-*() #x−１"))
def test_any_text_gives_a_result_or_a_refusal(text):
    try:
        rolled = roll(text, random.Random(0))
    except Refusal as refusal:
        assert str(refusal)
    else:
        assert roll(rolled.expression, random.Random(0)).total == rolled.total
