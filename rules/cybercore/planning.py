"""Gathers everything that bears on one attack roll into its plan. It changes nothing."""

from typing import get_args

from rules.cybercore.accuracy import accuracy, is_trained
from rules.cybercore.bounds import Band
from rules.cybercore.effects import HALF_COVER
from rules.cybercore.fighters import Character, Npc
from rules.cybercore.plan import Cause, Modifier, Plan, total
from rules.cybercore.shot import Shot
from rules.cybercore.tricks import registry
from rules.cybercore.weapon import Weapon
from rules.limits import Limit
from rules.refusal import Remedy

BANDS = get_args(Band)
STATED = "stated"
STEPS = Limit(100, "steps of Boon, and as many of Bane, on one attack", Remedy("remove", "effect"))


def plan_shot(shot: Shot) -> Plan:
    order, house, target = shot.order, shot.world.house, shot.target
    plan = Plan(
        attacker=shot.attacker.id,
        target=target.id if target else None,
        label=target.name if target else order.label,
        tl=order.tl or (target.tl if target else None),
        range=order.range or "short",
        separate=house.boon_stacking == "separate",
        fumble_max=house.fumble_max,
        wild_die_sides=house.wild_die_sides,
    )
    if isinstance(shot.attacker, Npc):
        plan.accuracy.append(Modifier("accuracy", shot.attacker.accuracy))
        plan.hits.append(Modifier("damage", shot.attacker.damage))
    elif shot.weapon:
        _add_weapon(plan, shot, shot.attacker, shot.weapon)
    _add_circumstances(plan, shot)
    _add_effects(plan, shot)
    registry.shape_plan(shot, plan)
    for modifiers in (plan.boons, plan.banes):
        STEPS.check(total(modifiers))
    return plan


def _add_weapon(plan: Plan, shot: Shot, character: Character, weapon: Weapon) -> None:
    if BANDS.index(plan.range) > BANDS.index(weapon.farthest):
        shot.conduct.refuse(f"{weapon.name} reaches no farther than {weapon.farthest} range.", "Move closer.")
    plan.weapon = weapon.id
    plan.accuracy = accuracy(character, weapon)
    plan.hits.append(Modifier("weapon", weapon.hits))
    plan.wild_dice = weapon.wild_dice
    plan.damage_types = list(weapon.damage_types)
    if not is_trained(character, weapon):
        plan.disadvantage.append("untrained")
    if character.caps.combat_window:
        plan.near_miss = shot.world.house.near_miss


def _add_circumstances(plan: Plan, shot: Shot) -> None:
    order = shot.order
    for modifiers, steps in ((plan.boons, order.boon), (plan.banes, order.bane), (plan.boosts, order.boost)):
        if steps:
            modifiers.append(Modifier(STATED, steps))
    if order.edge:
        (plan.advantage if order.edge == "advantage" else plan.disadvantage).append(STATED)
    if plan.range == "long" and shot.world.house.long_range_bane:
        plan.banes.append(Modifier("long range", shot.world.house.long_range_bane, "range"))
    if order.cover and not (shot.target and shot.target.has(HALF_COVER)):
        plan.banes.append(Modifier(HALF_COVER, 1, "cover"))


def _add_effects(plan: Plan, shot: Shot) -> None:
    for effect in shot.effects():
        caller = shot.world.get(effect.source) if effect.source != shot.attacker.id else None
        source = f"{caller.name}'s {effect.name}" if caller else effect.name
        cause: Cause = "cover" if effect.name == HALF_COVER else "" if effect.incoming else "shooter"
        numbers = (effect.boon, effect.bane, effect.boost, effect.bonus)
        for modifiers, value in zip((plan.boons, plan.banes, plan.boosts, plan.bonuses), numbers, strict=True):
            if value:
                modifiers.append(Modifier(source, value, cause))
