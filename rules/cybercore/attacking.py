"""One attack from its order to its consequences: plan, roll, judge, land."""

from dataclasses import dataclass, field

from rules.conduct import Conduct
from rules.cybercore import armory
from rules.cybercore.accuracy import Gain, earn_familiarity
from rules.cybercore.damage import Damage, deal_damage
from rules.cybercore.effects import FULL_COVER, HIDDEN
from rules.cybercore.fighters import Character
from rules.cybercore.plan import Order, Plan, Roll, Verdict, Waiting
from rules.cybercore.planning import Shot, plan_shot
from rules.cybercore.rolling import WildRoll, Window, judge, roll_attack, roll_wild_dice, roll_window
from rules.cybercore.world import Cybercore
from rules.dice import Dice
from rules.refusal import Refusal

FAMILIARITY_EARNED: dict[Verdict, int] = {"miss": 0, "hit": 1, "critical": 2}
OPEN_RULINGS = 200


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


def attack(world: Cybercore, order: Order, dice: Dice) -> list[Strike]:
    """Carry out an order: one strike for each target, or a single one where it names none."""
    return [_fire(shot, dice) for shot in prepare(world, order)]


def prepare(world: Cybercore, order: Order) -> list[Shot]:
    """Everything that comes before the plans: ready the weapon, and pay."""
    attacker, conduct = world[order.attacker], Conduct(order.force)
    weapon = armory.ready(world, attacker, order.weapon) if isinstance(attacker, Character) else None
    targets = [world[target] for target in order.targets]
    if len(targets) > 1:
        raise Refusal("An attack has one target. Name one.")
    for target in targets:
        world.check_target(attacker, target, conduct)
        if target.down:
            conduct.object(f"{target.name} is already down.", "Pick another target.")
        if target.has(FULL_COVER):
            conduct.object(f"{target.name} has full cover.", "Pick another target.")
    world.take_action(attacker, 1, conduct, attacking=True)
    if weapon and weapon.spends_shots and (weapon.shots_left or 0) < max(len(targets), 1):
        problem = f"has shots for only {weapon.shots_left} of those targets" if weapon.shots_left else "is empty"
        conduct.object(f"{weapon.name} {problem}.", "Use /weapon reload.")
    shots = [Shot(world, order, attacker, weapon, target, conduct) for target in targets]
    return shots or [Shot(world, order, attacker, weapon, None, conduct)]


def _fire(shot: Shot, dice: Dice) -> Strike:
    plan = plan_shot(shot)
    roll = roll_attack(plan, dice)
    _spend(shot, plan)
    plan.notes[:0] = shot.conduct.notes
    shot.conduct.notes.clear()
    if verdict := shot.order.verdict or judge(plan, roll):
        return _land(shot, plan, roll, verdict, dice)
    return _wait(shot, plan, roll, dice)


def _spend(shot: Shot, plan: Plan) -> None:
    if shot.attacker.drop_effects(lambda effect: effect.name == HIDDEN):
        plan.notes.append(f"{shot.attacker.name} is no longer Hidden.")
    if shot.weapon and shot.weapon.spends_shots and shot.weapon.shots_left:
        shot.weapon.shots_left -= 1
    if shot.target:
        shot.attacker.last_target = shot.target.id


def _wait(shot: Shot, plan: Plan, roll: Roll, dice: Dice) -> Strike:
    world = shot.world
    spare = dice.take_spare() if plan.wild_dice else []
    roll_wild_dice(plan, Dice(dice.rng, spare))  # refuse a bad face now, while its typist can still mend it
    waiting = Waiting(
        id=world.new_id(), order=shot.order, plan=plan, roll=roll, typed=dice.any_typed, spare_faces=spare
    )
    world.waiting[waiting.id] = waiting
    if len(world.waiting) > OPEN_RULINGS:
        del world.waiting[min(world.waiting)]
    return Strike(plan, roll, waiting=waiting)


def decide(world: Cybercore, waiting: Waiting, verdict: Verdict, dice: Dice) -> Strike:
    """Finish a waiting attack. Give `dice` its spare faces."""
    del world.waiting[waiting.id]
    plan = waiting.plan
    weapon = None if plan.weapon is None else world.weapons.get(plan.weapon)
    shot = Shot(world, waiting.order, world[plan.attacker], weapon, world.get(plan.target), Conduct())
    return _land(shot, plan, waiting.roll, verdict, dice)


def _land(shot: Shot, plan: Plan, roll: Roll, verdict: Verdict, dice: Dice) -> Strike:
    strike = Strike(plan, roll, verdict)
    if verdict != "miss":
        strike.wild = roll_wild_dice(plan, dice)
        strike.hits = plan.hits_on(verdict) + strike.wild.explosions
        if shot.target:
            strike.damage = deal_damage(shot.world, shot.target, strike.hits)
            strike.health = shot.target.health
    if isinstance(shot.attacker, Character) and shot.weapon:
        strike.gain = earn_familiarity(shot.attacker, shot.weapon.id, FAMILIARITY_EARNED[verdict])
    strike.window = roll_window(plan, roll, verdict, dice)
    return strike
