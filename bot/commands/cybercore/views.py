"""A strike as someone may see it. Hidden numbers are left out here, so no card can print them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.commands.common.attacks import Part, TypedDice
from bot.commands.cybercore import CyberContext
from bot.engine.messages import Result
from rules import Event
from rules.cybercore import Strike, Weapon
from rules.cybercore.accuracy import Gain
from rules.cybercore.damage import Damage
from rules.cybercore.plan import Modifier, Verdict
from rules.cybercore.rolling import WildRoll, Window


class Sum(NamedTuple):
    accuracy: Sequence[Modifier]
    total: int


@dataclass(slots=True, kw_only=True)
class StrikeView:
    attacker: str
    weapon: str | None
    target: str | None
    verdict: Verdict | None
    upgrade: str | None
    """The trick that a held attack may be pushed with."""
    range: str
    d100s: Sequence[int]
    natural: int
    advantage: Sequence[str]
    disadvantage: Sequence[str]
    bonuses: Sequence[Modifier]
    boons: Sequence[Modifier]
    banes: Sequence[Modifier]
    boon_dice: Sequence[tuple[int, int]]
    bane_dice: Sequence[tuple[int, int]]
    sum: Sum | None
    """None when the attacker's accuracy is hidden."""
    tl: int | None
    """None when unknown or hidden."""
    hit_sources: Sequence[Modifier]
    wild: WildRoll | None
    hits: int
    damage_types: Sequence[str]
    damage: Damage | None
    """None when the target is untracked, or its numbers are hidden."""
    health: str | None
    gain: Gain | None
    window: Window | None
    events: Sequence[Event]


class AttackResult(Result):
    strikes: Sequence[StrikeView]
    weapon: Weapon | None
    narration: str | None
    dice: TypedDice
    part: Part | None


def view(ctx: CyberContext, strike: Strike, *, everything: bool) -> StrikeView:
    world, plan, roll = ctx.world, strike.plan, strike.roll
    attacker, target = world[plan.attacker], world.get(plan.target)
    weapon = None if plan.weapon is None else world.weapons.get(plan.weapon)
    # A target that has left the campaign may have been an NPC.
    open_target = everything or plan.target is None or (target is not None and not ctx.conceals(target))
    return StrikeView(
        attacker=attacker.name,
        weapon=weapon.name if weapon else None,
        target=plan.label,
        verdict=strike.verdict,
        upgrade=plan.upgrade.name if plan.upgrade and strike.waiting and strike.waiting.held else None,
        range=plan.range,
        d100s=roll.d100s,
        natural=roll.natural,
        advantage=plan.advantage,
        disadvantage=plan.disadvantage,
        bonuses=plan.other_bonuses,
        boons=plan.boons,
        banes=plan.banes,
        boon_dice=roll.boons,
        bane_dice=roll.banes,
        sum=Sum(plan.accuracy, roll.total) if everything or not ctx.conceals(attacker) else None,
        tl=plan.tl if open_target else None,
        hit_sources=plan.hits,
        wild=strike.wild,
        hits=strike.hits,
        damage_types=plan.damage_types,
        damage=strike.damage if open_target else None,
        health=strike.health,
        gain=strike.gain,
        window=strike.window,
        events=[*plan.events, *strike.events],
    )
