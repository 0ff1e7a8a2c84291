"""One attack from its order to its consequences: pay, plan, roll, judge, land. It names no trick."""

from typing import Literal

from rules.conduct import Conduct
from rules.cybercore import armory, events
from rules.cybercore.accuracy import earn_familiarity
from rules.cybercore.damage import deal_damage
from rules.cybercore.effects import FULL_COVER, HIDDEN
from rules.cybercore.fighters import Character
from rules.cybercore.plan import Order, Plan, Roll, Verdict, Waiting
from rules.cybercore.planning import plan_shot
from rules.cybercore.rolling import judge, roll_attack, roll_wild_dice, roll_window
from rules.cybercore.shot import Shot, Strike
from rules.cybercore.tricks import registry, requirements, using
from rules.cybercore.tricks.table import TRICKS
from rules.cybercore.world import Cybercore
from rules.dice import Dice
from rules.notes import as_notes
from rules.refusal import Refusal, Remedy

FAMILIARITY_EARNED: dict[Verdict, int] = {"miss": 0, "hit": 1, "critical": 2}
OPEN_RULINGS = 200

Decision = Literal["hit", "miss", "push", "keep"]


def attack(world: Cybercore, order: Order, dice: Dice) -> list[Strike]:
    """Carry out an order: one strike for each target, or a single one where it names none."""
    attacker = world[order.attacker]
    if isinstance(attacker, Character) and attacker.undecided is not None:
        raise Refusal(f"{attacker.name}'s last attack is still waiting for Push or Keep.")
    return [_fire(shot, dice) for shot in prepare(world, order)]


def prepare(world: Cybercore, order: Order) -> list[Shot]:
    """Everything that comes before the plans: ready the weapon, use the tricks, and pay."""
    attacker, conduct = world[order.attacker], Conduct(order.force)
    order = order.model_copy()  # a trick may fill in the range
    weapon = armory.ready(world, attacker, order.weapon) if isinstance(attacker, Character) else None
    targets = [world[target] for target in order.targets]
    for target in targets:
        world.check_target(attacker, target, conduct)
        if target.has(FULL_COVER):
            conduct.refuse(f"{target.name} has full cover.", "Pick another target.")
    world.take_action(attacker, using.declare(world, attacker, order, conduct), conduct, attacking=True)
    if weapon and weapon.spends_shots and (weapon.shots_left or 0) < max(len(targets), 1):
        problem = f"has shots for only {weapon.shots_left} of those targets" if weapon.shots_left else "is empty"
        conduct.refuse(f"{weapon.name} {problem}.", Remedy("reload", "weapon"))
    shots = [Shot(world, order, attacker, weapon, target, conduct) for target in targets]
    return shots or [Shot(world, order, attacker, weapon, None, conduct)]


def _fire(shot: Shot, dice: Dice) -> Strike:
    plan = plan_shot(shot)
    roll = roll_attack(plan, dice)
    _spend(shot, plan)
    plan.events[:0] = shot.conduct.events
    shot.conduct.events.clear()
    plan.record(*([events.Overruled(shot.order.verdict)] if shot.order.verdict else []))
    held = plan.may_upgrade(roll.natural) and not shot.order.verdict
    if not held and (verdict := shot.order.verdict or judge(plan, roll)):
        return _land(shot, plan, roll, verdict, dice)
    return _wait(shot, plan, roll, dice, held=held)


def _spend(shot: Shot, plan: Plan) -> None:
    if not plan.stays_hidden and shot.attacker.drop_effects(lambda effect: effect.name == HIDDEN):
        plan.events.append(events.Revealed(shot.attacker.name))
    if shot.weapon and shot.weapon.spends_shots and shot.weapon.shots_left:
        shot.weapon.shots_left -= 1
    if shot.target:
        shot.attacker.last_target = shot.target.id
    registry.fired(shot, plan)


def _wait(shot: Shot, plan: Plan, roll: Roll, dice: Dice, *, held: bool) -> Strike:
    world = shot.world
    spare = dice.take_spare() if plan.wild_dice or held else []
    roll_wild_dice(plan, Dice(dice.rng, spare))  # refuse a bad face now, while its typist can still mend it
    waiting = Waiting(
        id=world.new_id(), order=shot.order, plan=plan, roll=roll, held=held, typed=dice.any_typed, spare_faces=spare
    )
    world.waiting[waiting.id] = waiting
    if held:
        world.characters[plan.attacker].undecided = waiting.id
    if len(world.waiting) > OPEN_RULINGS:
        del world.waiting[next(key for key in sorted(world.waiting) if not world.waiting[key].held)]
    return Strike(plan, roll, waiting=waiting)


def decide(world: Cybercore, waiting: Waiting, decision: Decision, dice: Dice) -> Strike:
    """Finish a waiting attack, with `dice` holding its spare faces. After Keep it may still need a ruling."""
    if waiting.held != (decision in ("push", "keep")):
        raise Refusal("That has been decided already.", Remedy("use", "undo"))
    plan, attacker = waiting.plan, world[waiting.plan.attacker]
    if waiting.held and isinstance(attacker, Character):
        attacker.undecided, waiting.held = None, False
        if decision == "push" and plan.upgrade:
            requirements.spend(attacker, TRICKS[plan.upgrade.trick], world.fight_of(attacker))
            plan.record(events.Pushed(plan.upgrade.name))
    verdicts: dict[Decision, Verdict] = {"hit": "hit", "miss": "miss", "push": "critical"}
    verdict = verdicts.get(decision) or judge(plan, waiting.roll)
    if verdict is None:
        dice.take_spare()  # they are not unused: the ruling still has them
        return Strike(plan, waiting.roll, waiting=waiting)
    del world.waiting[waiting.id]
    weapon = None if plan.weapon is None else world.weapons.get(plan.weapon)
    shot = Shot(world, waiting.order, attacker, weapon, world.get(plan.target), Conduct())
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
    registry.landed(shot, strike)
    strike.notes = as_notes(strike.events)
    return strike
