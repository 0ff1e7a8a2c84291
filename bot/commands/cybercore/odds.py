"""`/odds` for an attack."""

from fractions import Fraction
from typing import NamedTuple

from bot.commands import lookup
from bot.commands.common.attacks import ODDS
from bot.commands.cybercore import CyberContext, attacks
from bot.commands.options import Whose
from bot.engine import Result
from rules import Refusal
from rules.cybercore import Character, attacking
from rules.cybercore.plan import Plan
from rules.cybercore.planning import plan_shot

USUAL_TL = 50
TABLE = range(20, 121, 10)


class NextSp(NamedTuple):
    skill: str
    hit: Fraction
    trains: bool


class AttackOdds(Result):
    attacker: str
    plan: Plan
    """Without its TL, if that is hidden."""
    tl: int
    """What the chances are for."""
    hit: Fraction
    critical: Fraction
    hits: Fraction
    familiarity: Fraction | None
    drops: Fraction | None
    next_sp: NextSp | None
    by_tl: dict[int, tuple[Fraction, Fraction]]
    """The chance and the expected Hits, where the TL is not known."""


@ODDS
def odds(ctx: CyberContext, form: attacks.AttackForm, character: Whose = None) -> None:
    from rules.cybercore.odds import Odds  # icepool is loaded on use

    ctx.world.house.strict_turns = False  # anyone may wonder ahead of their turn
    order = attacks.order_from(ctx, lookup.actor(ctx, character), form)
    if len(order.targets) > 1:
        raise Refusal("Odds are for one roll. Name one target.")
    (shot,) = attacking.prepare(ctx.world, order)
    plan, attacker, target = plan_shot(shot), shot.attacker, shot.target
    known = ctx.is_gm or not ctx.conceals(target)
    plan.tl = plan.tl if known else None
    chances, tl, familiarity, next_sp = Odds(plan), plan.tl or USUAL_TL, None, None
    drops = chances.deals(tl, target.grit_in_play + target.dr + target.hits) if target and known else None
    if isinstance(attacker, Character) and shot.weapon:
        room = attacker.caps.familiarity_cap - attacker.familiarity_with(shot.weapon.id)
        familiarity, skill = chances.expected_familiarity(tl, room), shot.weapon.skill_in_use
        if attacker.skills.get(skill, 0) < attacker.caps.skill_cap:
            attacker.skills[skill] = attacker.skills.get(skill, 0) + 1
            better = plan_shot(shot)
            next_sp = NextSp(skill, Odds(better).hit(tl), trains=better.disadvantage != plan.disadvantage)
    by_tl = {} if plan.tl else {at: (chances.hit(at), chances.expected_hits(at)) for at in TABLE}
    hit, hits = chances.hit(tl), chances.expected_hits(tl)
    ctx.reply_private(
        AttackOdds(attacker.name, plan, tl, hit, chances.critical, hits, familiarity, drops, next_sp, by_tl)
    )
