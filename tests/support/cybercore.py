"""Cybercore without the bot."""

import random

from rules.cybercore import CharacterForm, Cybercore, Npc, Order, WeaponForm, add_weapon, attack, create_character
from rules.dice import Dice


def faces(typed=""):
    return Dice(random.Random(0), map(int, typed.split()))


class Range:
    """Kel, Rank 1 with a slug Rifle, and targets to shoot at."""

    def __init__(self, skill=3, core="Combat", rank=1, house=None, **weapon):
        self.world = Cybercore()
        for name, value in (house or {}).items():
            self.world.house.change(name, str(value))
        self.kel, self.rifle = self.hero("Kel", skill, core, rank, **weapon)

    def hero(self, name, skill=3, core="Combat", rank=1, **weapon):
        form = CharacterForm(core=core, rank=rank, sp=100, skills=f"slug {skill}")
        character = create_character(self.world, name, form)
        return character, add_weapon(self.world, character, WeaponForm(name="Rifle", skill="slug", **weapon))

    def npc(self, name="Drone", hits=90, grit=0, **stats):
        stats = {"tl": 60, "side": "enemy", "hits": hits, "max_hits": hits, "grit": grit, "max_grit": grit} | stats
        npc = Npc(id=self.world.new_id(), name=name, **stats)
        self.world.npcs[npc.id] = npc
        return npc

    def volley(self, dice, *targets, by=None, **order):
        order = Order(attacker=(by or self.kel).id, targets=[target.id for target in targets], **order)
        return attack(self.world, order, faces(dice))

    def shoot(self, dice, *targets, **order):
        (strike,) = self.volley(dice, *targets, **order)
        return strike
