"""A fight of the D6 game."""

from rules import referee
from rules.d6 import attacking
from rules.d6.attacking import Order, Strike
from rules.d6.world import D6


class Referee(referee.Referee[D6]):
    def attack(self, *orders: Order) -> list[Strike]:
        """Several orders share one target, and stop once it is down."""
        strikes: list[Strike] = []
        for order in orders:
            if strikes and self.world[order.target].down:
                break
            strikes.append(attacking.attack(self.world, order, self.dice))
        return strikes
