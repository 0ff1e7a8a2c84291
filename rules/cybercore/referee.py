"""A Cybercore fight, with all that a combatant can do in it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rules import referee
from rules.combatant import Combatant
from rules.conduct import Conduct
from rules.cybercore import armory, attacking, events
from rules.cybercore.fighters import Character
from rules.cybercore.plan import Order, Waiting
from rules.cybercore.shot import Strike
from rules.cybercore.tricks import using
from rules.cybercore.tricks.hooks import Use
from rules.cybercore.tricks.naming import find_trick
from rules.cybercore.weapon import Weapon
from rules.cybercore.world import Cybercore
from rules.dice import Dice
from rules.dice.source import Face
from rules.events import Event
from rules.refusal import Refusal, Remedy


@dataclass
class Referee(referee.Referee[Cybercore]):
    on_keep: Callable[[Waiting, Strike, Dice], None] = lambda waiting, strike, dice: None
    """Told of each attack that is kept because play moved on, as soon as it lands."""
    replay: Sequence[Face] = ()
    """The faces for such an attack, if it has landed once before."""

    def settle(self, who: Combatant) -> None:
        """Moving on means Keep."""
        if isinstance(who, Character) and who.undecided is not None:
            waiting = self.world.waiting[who.undecided]
            dice = Dice(self.dice.rng, () if self.replay else waiting.spare_faces, self.replay)
            strike = attacking.decide(self.world, waiting, "keep", dice)
            strike.events.append(events.Kept())
            self.on_keep(waiting, strike, dice)

    def attack(self, *orders: Order) -> list[Strike]:
        """Several orders share their targets, and stop once those are down."""
        strikes: list[Strike] = []
        for order in orders:
            if strikes and order.targets and all(self.world[target].down for target in order.targets):
                break
            self.settle(self.world[order.attacker])
            strikes += attacking.attack(self.world, order, self.dice)
        return strikes

    def use_trick(self, who: Character, name: str, targets: Sequence[int] = (), *, force: bool = False) -> list[Event]:
        """One that is an action of its own. A trick that comes with an attack goes in its order."""
        self.settle(who)
        trick, conduct = find_trick(self.world, name), Conduct(force)
        if trick.kind == "attack":
            raise Refusal(f"{name} is declared with an attack.")
        using.use_action(Use(self.world, who, trick, [self.world[one] for one in targets if trick.target], conduct))
        return conduct.events

    def reload(self, who: Character, weapon: Weapon, *, force: bool = False) -> list[Event]:
        self.settle(who)
        if weapon.shots is None:
            raise Refusal(f"{weapon.name} does not track ammunition.", Remedy("edit", "shots"))
        before = weapon.shots_left
        weapon.refill()
        if weapon.shots_left == before:
            raise Refusal(f"{weapon.name} is already full.")
        self.world.take_action(who, 1, conduct := Conduct(force))
        return conduct.events

    def change_grip(self, who: Character, weapon: Weapon, *, force: bool = False) -> list[Event]:
        self.settle(who)
        if not weapon.has("Bayonet"):
            raise Refusal(f"{weapon.name} has no Bayonet property, so it has one grip.", Remedy("add", "property"))
        drill = using.take_free_action(self.world, who, "grip")
        self.world.take_action(who, 0 if drill else 1, conduct := Conduct(force))
        weapon.melee_grip = not weapon.melee_grip
        return [*conduct.events, events.GripChanged(drill)]

    def remove(self, combatants: Sequence[Combatant]) -> None:
        """Their weapons stay in the campaign, for anyone to take."""
        super().remove(combatants)
        for character in (who for who in combatants if isinstance(who, Character)):
            for weapon in self.world.held(character):
                armory.drop(character, weapon)
            for waiting in list(self.world.waiting.values()):
                if waiting.plan.attacker == character.id:
                    del self.world.waiting[waiting.id]
