"""The points at which a trick can take part, in the order in which they run."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from rules.conduct import Conduct
from rules.cybercore.effects import Effect
from rules.cybercore.fighters import Character, Npc
from rules.cybercore.plan import Plan
from rules.cybercore.shot import Shot, Strike
from rules.cybercore.tricks.naming import name_of
from rules.cybercore.tricks.table import Trick
from rules.cybercore.weapon import Weapon
from rules.cybercore.world import Cybercore
from rules.events import Event
from rules.turns import Fight


@dataclass
class Use:
    """A character using a trick, which they have met the table's requirements for."""

    world: Cybercore
    character: Character
    trick: Trick
    targets: list[Character | Npc]
    conduct: Conduct

    @property
    def name(self) -> str:
        return name_of(self.world, self.trick)

    @property
    def weapon(self) -> Weapon:
        return self.world.weapons[self.character.equipped or 0]

    @property
    def fight(self) -> Fight:
        return self.world.fights[self.character.fight or 0]

    def effect(self, **fields: Any) -> Effect:
        return Effect(name=self.name, trick=self.trick.slug, source=self.character.id, **fields)


PlanHook = Callable[[Trick, Shot, Plan], None]


@dataclass(frozen=True, kw_only=True)
class Hooks:
    """`use` runs for the trick that is used. The attack hooks run when the attacker owns the trick, declares it or has
    an effect of it, and see for themselves which it is."""

    watches_others: bool = False
    """Whether they run for everyone's attacks on a combatant."""
    use: Callable[[Use], Event] | None = None
    add: PlanHook | None = None
    """Adds to the plan."""
    waive: PlanHook | None = None
    """Takes whole modifiers out of it."""
    trade: PlanHook | None = None
    """Changes what is left."""
    fired: PlanHook | None = None
    """The dice are rolled, whatever comes of them."""
    landed: Callable[[Trick, Shot, Strike], None] | None = None
    """The verdict is in and the damage is dealt."""
    offer: Callable[[Cybercore, Character, Fight], list[int]] | None = None
    """Against whom the turn card should offer the trick to an owner."""
