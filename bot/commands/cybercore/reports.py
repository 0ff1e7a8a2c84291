"""Strikes as someone may see them, their buttons, and what the journal keeps. Hidden numbers stop here."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.commands.common.attacks import Part, TypedDice, again_button, in_parts
from bot.commands.cybercore import CyberContext
from bot.engine import Button, Result
from bot.engine.summary import Familiarized, Rolled
from rules import Event
from rules.cybercore import Strike, Weapon
from rules.cybercore.accuracy import Gain, milestones
from rules.cybercore.damage import Damage
from rules.cybercore.plan import Modifier, Verdict, Waiting
from rules.cybercore.rolling import EXPECTED_NATURAL, WildRoll, Window
from rules.cybercore.tricks.state import Opening
from rules.cybercore.weapon import NpcWeapon
from rules.events import RulePlayed

STRIKES_ON_A_CARD = 6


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
    aftermath: Sequence[Event]
    """What abilities did after the roll."""


class AttackResult(Result):
    strikes: Sequence[StrikeView]
    weapon: Weapon | NpcWeapon | None
    narration: str | None
    dice: TypedDice
    part: Part | None


def view(ctx: CyberContext, strike: Strike, *, everything: bool) -> StrikeView:
    world, plan, roll = ctx.world, strike.plan, strike.roll
    attacker, target = world[plan.attacker], world.get(plan.target)
    weapon = world.weapon_of(attacker, plan.weapon)
    # A target that has left the campaign may have been an NPC.
    open_target = everything or plan.target is None or (target is not None and not ctx.conceals(target))
    told = [*plan.events, *(event for event in strike.events if not isinstance(event, RulePlayed))]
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
        events=[event.unveiled() if everything else event for event in told],
        aftermath=[
            event.unveiled() if everything else event for event in strike.events if isinstance(event, RulePlayed)
        ],
    )


class Origin(NamedTuple):
    """The action that rolled an attack, which may be an earlier one than the action that reports it."""

    interaction: int
    narration: str | None
    dice: TypedDice


def slot(waiting: int) -> str:
    return f"waiting {waiting}"


def decisions(waiting: Waiting) -> list[Button]:
    if waiting.held:
        return [Button("Push", "push", (waiting.id, "push"), "success"), Button("Keep", "push", (waiting.id, "keep"))]
    return [
        Button("Hit", "ruling", (waiting.id, "hit"), "success"),
        Button("Miss", "ruling", (waiting.id, "miss"), "danger"),
    ]


def announce(ctx: CyberContext, strikes: Sequence[Strike], origin: Origin, spent: Sequence[Button] = ()) -> None:
    record_outcomes(ctx, strikes)
    for part, some in in_parts(strikes, STRIKES_ON_A_CARD):
        full = _result(ctx, some, origin, part, everything=True) if ctx.sees_all or ctx.outbox.secret else None
        ctx.announce(card(ctx, some, origin, spent, part), full)


def card(
    ctx: CyberContext, strikes: Sequence[Strike], origin: Origin, spent: Sequence[Button] = (), part: Part | None = None
) -> AttackResult:
    shown = _result(ctx, strikes, origin, part, everything=False)
    if waiting := strikes[0].waiting:
        shown.controls, shown.slot = [*decisions(waiting), *spent], slot(waiting.id)
    else:
        again = [again_button(origin.interaction)] if origin.interaction else []
        offers = (offer for strike in strikes for offer in strike.offers)
        shown.controls = [*again, *spent, *offer_buttons(ctx, offers, strikes[0].plan.attacker)]
    return shown


def offer_buttons(ctx: CyberContext, offers: Iterable[tuple[int, Opening]], about: int | None) -> list[Button]:
    """`about` is whose card it is, whose own buttons need no name."""
    # Several hits may be several chances, but one button is enough for each target.
    chances = {(who, opening.trick, opening.target): opening.id for who, opening in offers}
    alike = Counter((who, trick) for who, trick, _ in chances)
    buttons = []
    for (who, trick, target), opening in chances.items():
        label = ctx.world.catalogue.name(trick) + ("" if who == about else f": {ctx.world[who].name}")
        label += f" on {aimed_at.name}" if alike[who, trick] > 1 and (aimed_at := ctx.world.get(target)) else ""
        buttons.append(Button(label, "offer", (who, opening), "success"))
    return buttons


def _result(
    ctx: CyberContext, strikes: Sequence[Strike], origin: Origin, part: Part | None, *, everything: bool
) -> AttackResult:
    seen = [view(ctx, strike, everything=everything) for strike in strikes]
    plan = strikes[0].plan
    return AttackResult(
        seen, ctx.world.weapon_of(ctx.world[plan.attacker], plan.weapon), origin.narration, origin.dice, part
    )


def record_rolls(ctx: CyberContext, strikes: Sequence[Strike]) -> None:
    for strike in strikes:
        who, expected = strike.plan.attacker, EXPECTED_NATURAL[strike.plan.edge]
        luck = Rolled(who=who, dice=1, total=strike.roll.natural, expected=expected, typed=ctx.dice.any_typed)
        ctx.summary.rolls.append(luck)
        ctx.summary.tally(who, {"attacks": 1})


def record_outcomes(ctx: CyberContext, strikes: Sequence[Strike]) -> None:
    for strike in (strike for strike in strikes if strike.verdict in ("hit", "critical")):
        who, weapon, gain = strike.plan.attacker, strike.plan.weapon, strike.gain
        downed = strike.damage is not None and strike.damage.downed
        counts = {"hits": 1, "crits": strike.verdict == "critical", "dealt": strike.hits, "knock-outs": downed}
        ctx.summary.tally(who, counts)
        if weapon is not None and gain and gain.after > gain.before:
            name = (used.name if (used := ctx.world.weapon_of(ctx.world[who], weapon)) else None) or ""
            marks = milestones(gain.cap)
            ctx.summary.gains.append(
                Familiarized(who=who, weapon=weapon, name=name, milestones=marks, **gain._asdict())
            )
