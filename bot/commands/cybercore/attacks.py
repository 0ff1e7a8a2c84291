"""`/attack`, `/npc attack`, Again and `/gm fix`: from typed options to orders, and from orders to their card."""

from collections.abc import Sequence

from bot.commands import lookup
from bot.commands.common import attacks
from bot.commands.cybercore import CyberContext, reports, rulings, weapon_lookup
from bot.engine.summary import SavedOrder
from rules import Refusal, names
from rules.cybercore import Character, Npc, Order
from rules.cybercore.bounds import Band, Edge, Steps, Tl
from rules.cybercore.plan import Verdict
from rules.cybercore.rolling import WILD
from rules.cybercore.tricks import requirements
from rules.cybercore.tricks.naming import find_trick
from rules.cybercore.tricks.table import TRICKS
from rules.dice.source import Face
from rules.events import Remark
from rules.model import Form


class Circumstances(Form):
    target: str | None = None
    tl: Tl | None = None
    range: Band | None = None
    cover: bool | None = None
    boon: Steps | None = None
    bane: Steps | None = None
    boost: Steps | None = None


class AttackForm(Circumstances):
    weapon: str | None = None
    edge: Edge | None = None
    trick: str | None = None


class FixForm(Circumstances):
    result: Verdict | None = None


def attack(ctx: CyberContext) -> None:
    carry_out(ctx, [order_from(ctx, lookup.actor(ctx), ctx.form(AttackForm))])


def order_from(ctx: CyberContext, attacker: Character | Npc, form: AttackForm) -> Order:
    order = Order(attacker=attacker.id, force=ctx.force, **form.given("target", "weapon", "trick"))
    if form.trick is not None:
        order.tricks = list(dict.fromkeys(find_trick(ctx.world, name).slug for name in names.split(form.trick)))
    if form.weapon is not None:
        if isinstance(attacker, Npc):
            raise Refusal(f"{attacker.name} is an NPC, which attacks with its stat block. Leave weapon out.")
        order.weapon = weapon_lookup.find(form.weapon, ctx.world.held(attacker), attacker).id
    if form.target is not None:
        _aim(ctx, order, form.target)
    elif form.tl is None and (implied := implied_target(ctx, attacker, order.tricks)):
        order.targets = [implied]
    return order


def implied_target(ctx: CyberContext, attacker: Character | Npc, tricks: Sequence[str]) -> int | None:
    """Whoever triggered one of these tricks, or else the last target."""
    openings = requirements.openings(ctx.world, attacker) if tricks and isinstance(attacker, Character) else []
    triggers = [own.target for own in openings if own.trick in tricks and ctx.world.get(own.target)]
    last = lookup.last_target(ctx, attacker)
    return triggers[-1] if triggers else last.id if last else None


def _aim(ctx: CyberContext, order: Order, typed: str) -> None:
    if order.tl is not None and lookup.is_label(ctx, typed):
        order.targets, order.label = [], names.clean(typed)
        return
    targets = lookup.targets(ctx, typed, "For something that Trusty does not track, give its tl too.")
    order.targets, order.label = [target.id for target in targets], None
    if "tl" not in ctx.request.options:
        order.tl = None
    elif not ctx.is_gm:
        raise Refusal(f"{targets[0].name} has a TL of their own, which only a GM can overrule. Leave tl out.")


def strike(ctx: CyberContext, attackers: Sequence[Character | Npc], target: Character | Npc) -> None:
    given = ctx.form(AttackForm, "attacker", "target", "times").given()
    carry_out(ctx, [Order(attacker=who.id, targets=[target.id], force=ctx.force, **given) for who in attackers])


def again(ctx: CyberContext, saved: Sequence[SavedOrder]) -> None:
    orders = [Order.model_validate(order | {"verdict": None, "opening": None}) for order in saved]
    for order in orders:
        order.tricks = [slug for slug in order.tricks if TRICKS[slug].repeats]
        standing = [who for who in order.targets if not lookup.still_there(ctx, who).down]
        order.targets = standing or order.targets
        if order.targets and not ctx.is_gm:
            order.tl = None
    carry_out(ctx, orders)


def fix(ctx: CyberContext, saved: Sequence[SavedOrder]) -> None:
    form = ctx.form(FixForm)
    changes = form.given("target", "result") | ({"verdict": form.result} if form.result else {})
    orders = [Order.model_validate(order | changes) for order in saved]
    for order in orders:
        rulings.referee(ctx).settle(ctx.world[order.attacker])
        if form.target is not None:
            _aim(ctx, order, form.target)
    carry_out(ctx, orders, note="Fixed by a GM, with the same d100.")


def carry_out(ctx: CyberContext, orders: Sequence[Order], note: str | None = None) -> None:
    """Several orders share one target, and stop once it is down."""
    world = ctx.world
    targets = [world[target] for target in orders[0].targets]
    attackers = [world[order.attacker] for order in orders]
    for order, attacker in zip(orders, attackers, strict=True):
        if isinstance(attacker, Character):
            order.weapon = order.weapon or attacker.equipped  # so that Again means this weapon, whatever is equipped
    attacks.record(ctx, orders, attackers, next(iter(targets), None))
    strikes = rulings.referee(ctx).attack(*orders)
    if waiting := strikes[0].waiting:
        waiting.reference = ctx.request.id
        ctx.summary.promised_faces = [
            Face(WILD, waiting.plan.wild_die_sides, face, True) for face in waiting.spare_faces
        ]
    if note:
        strikes[0].plan.events.append(Remark(note))
    # Discord shows anyone the options of a command that was answered in public.
    ctx.outbox.secret = "tl" in ctx.request.options and any(map(ctx.conceals, targets))
    reports.record_rolls(ctx, strikes)
    reports.announce(ctx, strikes, reports.Origin(ctx.request.id, ctx.narration, attacks.dice_notes(ctx.dice)))
