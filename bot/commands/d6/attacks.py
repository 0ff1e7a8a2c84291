"""`/d6 attack`, and `/attack`, `/npc attack`, Again and `/gm fix` in a D6 campaign."""

from collections.abc import Sequence
from functools import partial

from bot.commands import lookup
from bot.commands.common import attacks
from bot.commands.d6 import D6Context, gear, views
from bot.commands.d6.checks import SkillsForm
from bot.commands.d6.views import D6Result, Passage, RollView, Viewer
from bot.engine.summary import SavedOrder
from rules import Refusal
from rules.d6 import Character, Npc, Order, Referee, Strike, code, find_skill
from rules.d6.fighters import WOUNDS
from rules.model import Form
from rules.wording import series, signed

STRIKES_ON_A_CARD = 4


class FixForm(Form):
    target: str | None = None


class AttackForm(FixForm, SkillsForm):
    weapon: str | None = None
    skill: str | None = None


def attack(ctx: D6Context) -> None:
    carry_out(ctx, [order_from(ctx, ctx.form(AttackForm))])


def order_from(ctx: D6Context, form: AttackForm) -> Order:
    attacker = lookup.actor(ctx)
    target = lookup.target(ctx, form.target) if form.target else lookup.last_target(ctx, attacker)
    if target is None:
        raise Refusal("Name a target. For something that Trusty does not track, roll the skill with /check.")
    order = Order(attacker=attacker.id, target=target.id, bonus=form.bonus or 0, force=ctx.force)
    order.skill, order.plus = (
        find_skill(ctx.world, typed, attacker).name if typed else None for typed in (form.skill, form.plus)
    )
    if form.weapon is not None:
        order.weapon = gear.find_weapon(lookup.character(ctx), form.weapon).id
    return order


def strike(ctx: D6Context, attackers: Sequence[Character | Npc], target: Character | Npc) -> None:
    ctx.form(Form, "attacker", "target", "times")
    carry_out(ctx, [Order(attacker=who.id, target=target.id, force=ctx.force) for who in attackers])


def again(ctx: D6Context, saved: Sequence[SavedOrder]) -> None:
    lookup.still_there(ctx, saved[0]["target"])
    carry_out(ctx, [Order.model_validate(order) for order in saved])


def fix(ctx: D6Context, saved: Sequence[SavedOrder]) -> None:
    target = lookup.target(ctx, ctx.form(FixForm).target or "")
    orders = [Order.model_validate(order | {"target": target.id}) for order in saved]
    carry_out(ctx, orders, note="Fixed by a GM, with the same attack dice.")


def carry_out(ctx: D6Context, orders: Sequence[Order], note: str | None = None) -> None:
    """Several orders share one target, and stop once it is down."""
    target, strikes = ctx.world[orders[0].target], Referee(ctx.world, ctx.dice).attack(*orders)
    for order, landed in zip(orders, strikes, strict=False):
        order.weapon = landed.plan.weapon.id if landed.plan.weapon else None
        _record(ctx, landed)
    attacks.record(ctx, orders, [ctx.world[order.attacker] for order in orders], target)
    strikes[0].notes += [note] if note else []
    notes = attacks.dice_notes(ctx.dice)
    for part, some in attacks.in_parts(strikes, STRIKES_ON_A_CARD):
        shown, full = views.both_views(ctx, partial(_result, some), notes, [attacks.again_button(ctx.request.id)])
        ctx.announce(shown.after(part), full.after(part) if ctx.is_gm else None)


def _record(ctx: D6Context, strike: Strike) -> None:
    wound = strike.wound
    wounded = wound is not None and wound.after > wound.before
    counts = {
        "attacks": 1,
        "hits": wound is not None,
        "wounds dealt": wounded,
        "knock-outs": bool(wound and wound.downed),
    }
    views.record(ctx, strike.plan.attacker, [strike.attack, *strike.damage], counts)
    defended = [strike.defense, strike.resistance, wound.stubbornness if wound else None]
    views.record(ctx, strike.plan.target, defended, {"wounds taken": wounded})


def _result(strikes: Sequence[Strike], viewer: Viewer) -> D6Result:
    first, wounds = strikes[0], [strike.wound for strike in strikes if strike.wound]
    attacker, target = first.plan.attacker, first.plan.target
    if len(strikes) == 1:
        weapon = f" with {first.plan.weapon.name}" if first.plan.weapon else ""
        pool = f"{code(first.attack.pool.pips)}, " if viewer.sees(attacker) else ""
        score = (
            f"{pool}{views.successes(first.attack.successes)} against {first.defense.successes + first.plan.head_start}"
        )
        line = f"{attacker.name} {'hits' if wounds else 'misses'} {target.name}{weapon}: {score}."
    else:
        attackers = series(dict.fromkeys(strike.plan.attacker.name for strike in strikes))
        line = f"{attackers} against {target.name}: {len(wounds)} of {len(strikes)} attacks hit."
    if wounds:
        line += (
            f" {target.name} is {WOUNDS[wounds[-1].after]}." if wounds[-1].after > wounds[0].before else " No wound."
        )
    return D6Result(line, [_passage(strike, viewer) for strike in strikes])


def _passage(strike: Strike, viewer: Viewer) -> Passage:
    attacker, target = strike.plan.attacker, strike.plan.target
    steps: list[RollView | str] = [
        viewer.roll(attacker, "attack", strike.attack),
        viewer.roll(target, "defense", strike.defense),
    ]
    if strike.plan.head_start:
        steps.append(f"{signed(strike.plan.head_start)} for the defense, from an untrained skill.")
    if strike.wound is None or strike.resistance is None:
        steps.append("A miss." if strike.effect_value else "A miss: the defender wins a tie.")
    else:
        steps.append(
            f"A hit, with effect value {strike.effect_value}." + " The better damage counts." * (len(strike.damage) > 1)
        )
        steps += [viewer.roll(attacker, "damage", damage) for damage in strike.damage]
        steps += [viewer.roll(target, "resistance", strike.resistance), *viewer.wound(target, strike.wound)]
    return Passage(f"{attacker.name} vs {target.name}", strike.wound is not None, steps, strike.notes)
