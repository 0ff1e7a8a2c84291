"""`/attack` and Again: from typed options to an order, and from the order to its card."""

from typing import Any

from bot.table import lookup
from bot.table.cybercore import CyberAct, reports, weapons
from rules import Refusal, names
from rules.cybercore import Character, Npc, Order, attacking
from rules.cybercore.bounds import Band, Edge, Steps, Tl
from rules.model import Form


class AttackForm(Form):
    target: str | None = None
    weapon: str | None = None
    tl: Tl | None = None
    range: Band | None = None
    cover: bool | None = None
    boon: Steps | None = None
    bane: Steps | None = None
    boost: Steps | None = None
    edge: Edge | None = None


def attack(act: CyberAct) -> None:
    carry_out(act, order_from(act, lookup.actor(act), act.form(AttackForm)))


def order_from(act: CyberAct, attacker: Character | Npc, form: AttackForm) -> Order:
    order = Order(attacker=attacker.id, force=act.force, **form.given("target", "weapon"))
    if form.weapon is not None:
        if isinstance(attacker, Npc):
            raise Refusal(f"{attacker.name} is an NPC, which attacks with its stat block. Leave weapon out.")
        order.weapon = weapons.find(form.weapon, act.world.held(attacker), attacker).id
    if form.target is not None:
        aim(act, order, form.target)
    elif form.tl is None and (last := lookup.last_target(act, attacker)):
        order.targets = [last.id]
    return order


def aim(act: CyberAct, order: Order, typed: str) -> None:
    if order.tl is not None and lookup.is_label(act, typed):
        order.targets, order.label = [], names.clean(typed)
        return
    targets = lookup.targets(act, typed, "For something that Trusty does not track, give its tl too.")
    order.targets, order.label = [target.id for target in targets], None
    if order.tl is not None and not act.is_gm:
        raise Refusal(f"{targets[0].name} has a TL of their own, which only a GM can overrule. Leave tl out.")


def again(act: CyberAct, saved: dict[str, Any]) -> None:
    order = Order.model_validate(saved | {"force": False, "verdict": None})
    lookup.controlled(act, order.attacker)
    if not all((target := act.world.get(who)) and lookup.on_stage(target) for who in order.targets):
        raise Refusal("That target is no longer there. Use /attack with another.")
    if order.targets and not act.is_gm:
        order.tl = None
    carry_out(act, order)


def carry_out(act: CyberAct, order: Order) -> None:
    strikes = attacking.attack(act.world, order, act.dice)
    order.weapon = strikes[0].plan.weapon
    act.event.order = order.model_dump(mode="json", exclude_defaults=True)
    reports.record_rolls(act, strikes)
    reports.report(act, strikes, reports.Origin(act.request.id, act.narration, act.dice.any_typed))
