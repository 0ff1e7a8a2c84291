"""Damage through Grit, DR and HITS."""

from typing import NamedTuple

from rules.cybercore.fighters import Fighter
from rules.cybercore.world import Cybercore


class Damage(NamedTuple):
    by_grit: int
    by_dr: int
    hits_before: int
    hits_after: int

    @property
    def downed(self) -> bool:
        return self.hits_before > 0 == self.hits_after


def deal_damage(world: Cybercore, target: Fighter, amount: int) -> Damage:
    by_grit = min(amount, target.max_grit)
    by_dr = min(amount - by_grit, target.dr)
    damage = Damage(by_grit, by_dr, target.hits, max(target.hits - (amount - by_grit - by_dr), 0))
    target.hits = damage.hits_after
    return damage
