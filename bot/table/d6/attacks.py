"""`/d6 attack`, and `/attack`, `/npc attack`, Again and `/gm fix` in a D6 campaign."""

from collections.abc import Sequence
from functools import partial

from bot.table import lookup
from bot.table.common import attacks
from bot.table.d6 import D6Act, gear, views
from bot.table.d6.checks import SkillsForm
from bot.table.d6.views import D6Result, Passage, RollView, Viewer
from bot.table.events import SavedOrder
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


def attack(act: D6Act) -> None:
    carry_out(act, [order_from(act, act.form(AttackForm))])


def order_from(act: D6Act, form: AttackForm) -> Order:
    attacker = lookup.actor(act)
    target = lookup.target(act, form.target) if form.target else lookup.last_target(act, attacker)
    if target is None:
        raise Refusal("Name a target. For something that Trusty does not track, roll the skill with /check.")
    order = Order(attacker=attacker.id, target=target.id, bonus=form.bonus or 0, force=act.force)
    order.skill, order.plus = (
        find_skill(act.world, typed, attacker).name if typed else None for typed in (form.skill, form.plus)
    )
    if form.weapon is not None:
        order.weapon = gear.find_weapon(lookup.character(act), form.weapon).id
    return order


def strike(act: D6Act, attackers: Sequence[Character | Npc], target: Character | Npc) -> None:
    act.form(Form, "attacker", "target", "times")
    carry_out(act, [Order(attacker=who.id, target=target.id, force=act.force) for who in attackers])


def again(act: D6Act, saved: Sequence[SavedOrder]) -> None:
    lookup.still_there(act, saved[0]["target"])
    carry_out(act, [Order.model_validate(order) for order in saved])


def fix(act: D6Act, saved: Sequence[SavedOrder]) -> None:
    target = lookup.target(act, act.form(FixForm).target or "")
    orders = [Order.model_validate(order | {"target": target.id}) for order in saved]
    carry_out(act, orders, note="Fixed by a GM, with the same attack dice.")


def carry_out(act: D6Act, orders: Sequence[Order], note: str | None = None) -> None:
    """Several orders share one target, and stop once it is down."""
    target, strikes = act.world[orders[0].target], Referee(act.world, act.dice).attack(*orders)
    for order, landed in zip(orders, strikes, strict=False):
        order.weapon = landed.plan.weapon.id if landed.plan.weapon else None
        _record(act, landed)
    attacks.record(act, orders, [act.world[order.attacker] for order in orders], target)
    strikes[0].notes += [note] if note else []
    notes = attacks.dice_notes(act.dice)
    for part, some in attacks.in_parts(strikes, STRIKES_ON_A_CARD):
        shown, full = views.both_views(act, partial(_result, some), notes, [attacks.again_button(act.request.id)])
        act.announce(shown.after(part), full.after(part) if act.is_gm else None)


def _record(act: D6Act, strike: Strike) -> None:
    wound = strike.wound
    wounded = wound is not None and wound.after > wound.before
    counts = {
        "attacks": 1,
        "hits": wound is not None,
        "wounds dealt": wounded,
        "knock-outs": bool(wound and wound.downed),
    }
    views.record(act, strike.plan.attacker, [strike.attack, *strike.damage], counts)
    defended = [strike.defense, strike.resistance, wound.stubbornness if wound else None]
    views.record(act, strike.plan.target, defended, {"wounds taken": wounded})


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
