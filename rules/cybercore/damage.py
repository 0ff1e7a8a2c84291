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

    def __str__(self) -> str:
        stopped = [f"{name} takes {taken}" for name, taken in (("Grit", self.by_grit), ("DR", self.by_dr)) if taken]
        return " · ".join([*stopped, f"HITS {self.hits_before} → {self.hits_after}"])


def deal_damage(world: Cybercore, target: Fighter, amount: int) -> Damage:
    """Grit wears down only in a fight, where rounds bring it back."""
    by_grit = min(amount, target.grit_in_play)
    if target.fight is not None:
        target.grit -= by_grit
    by_dr = min(amount - by_grit, target.dr)
    damage = Damage(by_grit, by_dr, target.hits, max(target.hits - (amount - by_grit - by_dr), 0))
    target.hits = damage.hits_after
    if damage.downed:
        fall(world, target)
    return damage


def fall(world: Cybercore, fallen: Fighter) -> None:
    """What a trick aimed at them, and whatever they were focused on, ends when they go down."""
    fallen.drop_effects(lambda effect: effect.needs_focus or (effect.trick and effect.incoming))
    fight = world.fight_of(fallen)
    for who in world.members(fight) if fight else world.characters.values():
        who.drop_effects(lambda effect: effect.target == fallen.id)


def rest(world: Cybercore) -> None:
    """Refill the party's HITS, Energy and ammunition."""
    for who in world.everyone():
        if who.side == "ally":
            who.hits = who.max_hits
            who.recover()
    for character in world.characters.values():
        character.energy = character.max_energy
        for weapon in world.held(character):
            weapon.refill()
