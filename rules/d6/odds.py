"""Exact chances for pools. Importing this loads icepool, so the bot does it on use."""

import math
from collections.abc import Sequence
from fractions import Fraction

import icepool

from rules.d6.codes import DIE
from rules.d6.house import HouseRules
from rules.d6.pools import pip_target
from rules.limits import EXPLOSIONS


def _succeeding_on(face: int) -> icepool.Die[int]:
    return icepool.Die({1: 7 - face, 0: face - 1})


def _wild_die(success_face: int) -> icepool.Die[int]:
    rolls = EXPLOSIONS + 1
    ways = dict.fromkeys(range(rolls + 1), 0)
    for sixes in range(rolls):  # that many sixes, and then a face that ends it
        ways[sixes] += (success_face - 1) * 6 ** (rolls - 1 - sixes)
        ways[sixes + 1] += (6 - success_face) * 6 ** (rolls - 1 - sixes)
    ways[rolls] += 1
    return icepool.Die(ways)


class Odds:
    """The successes of one pool."""

    def __init__(self, pips: int, house: HouseRules) -> None:
        dice, rest = divmod(pips, DIE)
        wild = bool(dice and house.wild_die)
        self._successes: icepool.Die[int] = _wild_die(house.success_face) if wild else icepool.Die([0])
        if dice > wild:
            self._successes += (dice - wild) @ _succeeding_on(house.success_face)
        if rest:
            self._successes += _succeeding_on(pip_target(rest))

    @property
    def mean(self) -> Fraction:
        return Fraction(self._successes.mean())

    def reaches(self, successes: int) -> Fraction:
        return Fraction(self._successes.probability(">=", successes))

    def beats(self, opponents: Sequence[tuple["Odds", int]]) -> Fraction:
        """The chance that one roll beats them all, each with the successes that they have for free."""
        mine, theirs = self._successes, [(odds._successes, free) for odds, free in opponents]
        ways = sum(
            weight * math.prod(die.quantity("<", successes - free) for die, free in theirs)
            for successes, weight in mine.items()
        )
        return Fraction(ways, mine.denominator() * math.prod(die.denominator() for die, _ in theirs))
