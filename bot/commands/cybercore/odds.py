"""`/odds` for an attack."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from bot.cards.events import describe_all
from bot.commands import lookup
from bot.commands.cybercore import CyberContext, attacks
from bot.engine.messages import Notice, Row
from rules import Refusal
from rules.cybercore import Character, attacking
from rules.cybercore.plan import Plan, itemized
from rules.cybercore.planning import plan_shot
from rules.cybercore.shot import Shot
from rules.cybercore.tables import short
from rules.wording import percent, signed

if TYPE_CHECKING:
    from rules.cybercore.odds import Odds

USUAL_TL = 50
TABLE = range(20, 121, 10)


@dataclass
class Question:
    """All that the answer may use. A hidden target's numbers are not in it."""

    who: str
    plan: Plan
    tl: int | None
    hits_to_drop: int | None = None
    familiarity_room: int | None = None
    next_sp: tuple[str, Plan] | None = None


def odds(ctx: CyberContext) -> Callable[[], Notice]:
    order = attacks.order_from(ctx, lookup.actor(ctx), ctx.form(attacks.AttackForm))
    if len(order.targets) > 1:
        raise Refusal("Odds are for one roll. Name one target.")
    (shot,) = attacking.prepare(ctx.world, order)
    plan, attacker, target = plan_shot(shot), shot.attacker, shot.target
    known = ctx.is_gm or not ctx.conceals(target)
    question = Question(
        f"{attacker.name}{f' against {plan.label}' if plan.label else ''}", plan, plan.tl if known else None
    )
    plan.tl = question.tl
    if target and known:
        question.hits_to_drop = target.grit_in_play + target.dr + target.hits
    if isinstance(attacker, Character) and shot.weapon:
        question.familiarity_room = attacker.caps.familiarity_cap - attacker.familiarity_with(shot.weapon.id)
        question.next_sp = _with_one_more_sp(shot, attacker, shot.weapon.skill_in_use)
    return lambda: _answer(question)


def _with_one_more_sp(shot: Shot, character: Character, skill: str) -> tuple[str, Plan] | None:
    if character.skills.get(skill, 0) >= character.caps.skill_cap:
        return None
    character.skills[skill] = character.skills.get(skill, 0) + 1
    return short(skill), plan_shot(shot)


def _answer(question: Question) -> Notice:
    from rules.cybercore.odds import Odds

    plan, tl = question.plan, question.tl or USUAL_TL
    chances = Odds(plan)
    rows: list[Row | str] = [Row("Roll", ", ".join(_parts(plan))), *describe_all(plan.events)]
    if plan.upgrade:
        rows.append(f"A natural {plan.upgrade.lowest} or more counts as critical, by {plan.upgrade.name}.")
    rows += _expectations(question, chances, tl)
    if question.next_sp:
        skill, better = question.next_sp
        trained = ", since it makes you trained" if better.disadvantage != plan.disadvantage else ""
        rows.append(Row("Next SP", f"in {skill}: {percent(Odds(better).hit(tl))} at TL {tl}{trained}"))
    if question.tl is None:
        rows += [
            Row(f"TL {at}", f"{percent(chances.hit(at))}, {float(chances.expected_hits(at)):.2f} Hits") for at in TABLE
        ]
    bar = f"TL {tl}" if question.tl else f"if the TL is {tl}"
    return Notice(f"{question.who}: {percent(chances.hit(tl))} to hit {bar}.", rows)


def _expectations(question: Question, chances: "Odds", tl: int) -> Iterator[Row]:
    at = "" if question.tl else f" at TL {tl}"
    yield Row("Critical hit", percent(chances.critical))
    yield Row("Expected Hits", f"{float(chances.expected_hits(tl)):.2f}{at}, before Grit and DR")
    if question.familiarity_room is not None:
        yield Row(
            "Expected familiarity", f"+{float(chances.expected_familiarity(tl, question.familiarity_room)):.2f}{at}"
        )
    if question.hits_to_drop is not None:
        yield Row("Drops the target", percent(chances.deals(tl, question.hits_to_drop)))


def _parts(plan: Plan) -> Iterator[str]:
    yield f"d100 with {plan.edge.capitalize()}" if plan.edge else "d100"
    yield from (f"{signed(bonus.value)} {bonus.source}" for bonus in (*plan.accuracy, *plan.other_bonuses))
    for kind, dice, sources in zip(("Boon", "Bane"), plan.extra_dice, (plan.boons, plan.banes), strict=True):
        if sources:
            yield f"{kind} {'+'.join(f'd{sides}' for sides in dice) or 'cancelled out'} ({itemized(sources)})"
