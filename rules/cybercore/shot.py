"""One attack roll in progress, and what came of it. These are what tricks' hooks see."""

from dataclasses import dataclass, field

from rules.conduct import Conduct
from rules.cybercore.accuracy import Gain
from rules.cybercore.damage import Damage
from rules.cybercore.effects import OUT_OF_EARSHOT, Effect
from rules.cybercore.fighters import Character, Npc
from rules.cybercore.plan import Order, Plan, Roll, Verdict, Waiting
from rules.cybercore.rolling import WildRoll, Window
from rules.cybercore.tricks.state import Opening
from rules.cybercore.tricks.table import Trick
from rules.cybercore.weapon import Weapon
from rules.cybercore.world import Cybercore
from rules.events import Event


@dataclass
class Shot:
    """Who attacks whom, and with what."""

    world: Cybercore
    order: Order
    attacker: Character | Npc
    weapon: Weapon | None
    target: Character | Npc | None
    conduct: Conduct

    def owner_of(self, trick: Trick) -> Character | None:
        """The attacker, if they own this trick."""
        return self.attacker if isinstance(self.attacker, Character) and self.attacker.owns(trick.slug) else None

    def declares(self, trick: Trick) -> bool:
        return trick.slug in self.order.tricks

    def effects(self, trick: Trick | None = None) -> list[Effect]:
        """The effects that bear on this roll, or those of them that one trick made."""
        own = [effect for effect in self.attacker.effects if not effect.incoming]
        incoming = [effect for effect in self.target.effects if effect.incoming] if self.target else []
        return [e for e in own + incoming if (trick is None or e.trick == trick.slug) and self._applies(e)]

    def _applies(self, effect: Effect) -> bool:
        if effect.target is not None and not (self.target and self.target.id == effect.target):
            return False
        if effect.weapon is not None and not (self.weapon and self.weapon.id == effect.weapon):
            return False
        if effect.source in (None, self.attacker.id):
            return True
        caller = self.world.get(effect.source)  # a call to the squad reaches the allies who can hear it
        return caller is not None and caller.side == self.attacker.side and not self.attacker.has(OUT_OF_EARSHOT)


@dataclass
class Strike:
    """One attack roll and what came of it."""

    plan: Plan
    roll: Roll
    verdict: Verdict | None = None
    waiting: Waiting | None = None
    """Set, in place of a verdict, while someone has to decide."""
    wild: WildRoll | None = None
    hits: int = 0
    """Hits dealt, before Grit and DR."""
    damage: Damage | None = None
    health: str | None = None
    """The target's, straight after this hit."""
    gain: Gain | None = None
    window: Window | None = None
    notes: list[str] = field(default_factory=list)
    """The events in words."""
    offers: list[tuple[int, Opening]] = field(default_factory=list)
    """Openings that this strike made, each with the character who has it."""
    events: list[Event] = field(default_factory=list)
    """Those from after the roll. The plan has the earlier ones."""
