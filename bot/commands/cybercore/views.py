"""A strike as someone may see it. Hidden numbers are left out here, so no card can print them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.cards.events import describe_all
from bot.commands.cybercore import CyberContext
from bot.engine.messages import Result
from rules.cybercore import Strike
from rules.cybercore.accuracy import Gain
from rules.cybercore.damage import Damage
from rules.cybercore.plan import Modifier, Verdict
from rules.cybercore.rolling import WildRoll, Window
from rules.wording import count, series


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
    notes: Sequence[str]


@dataclass(frozen=True)
class AttackResult(Result):
    strikes: Sequence[StrikeView]
    narration: str | None
    footnotes: Sequence[str]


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
        notes=describe_all([*plan.events, *strike.events]),
    )


def score(strike: StrikeView) -> str:
    if strike.sum is None:
        return f"natural {strike.natural}"
    return f"{strike.sum.total}" if strike.tl is None else f"{strike.sum.total} against TL {strike.tl}"


def sentence(strike: StrikeView) -> str:
    verb = {None: "attacks", "miss": "misses", "hit": "hits", "critical": "critically hits"}[strike.verdict]
    words = [strike.attacker, verb, strike.target, strike.weapon and f"with {strike.weapon}"]
    text = f"{' '.join(filter(None, words))}: {score(strike)}"
    if strike.upgrade:
        return f"{text}. A natural {strike.natural}: use {strike.upgrade} for a critical hit, or keep it?"
    if strike.verdict is None:
        return f"{text}. Hit or miss?"
    text += "." if strike.verdict == "miss" else f", for {count(strike.hits, 'Hit')}."
    if strike.health == "down":
        text += f" {strike.target} is down."
    if strike.gain and strike.gain.after > strike.gain.before:
        text += f" Familiarity {strike.gain.before} → {strike.gain.after}."
    return text


def summary(strikes: Sequence[StrikeView]) -> str:
    attackers = series(dict.fromkeys(strike.attacker for strike in strikes))
    targets = series(dict.fromkeys(strike.target or "" for strike in strikes))
    landed = [strike for strike in strikes if strike.verdict != "miss"]
    dealt = count(sum(strike.hits for strike in landed), "Hit")
    text = f"{attackers} against {targets}: {len(landed)} of {len(strikes)} attacks hit, for {dealt}."
    text += "".join(f" {strike.target} is down." for strike in landed if strike.health == "down")
    gains = [strike.gain for strike in strikes if strike.gain]
    if gains and gains[-1].after > gains[0].before:
        text += f" Familiarity {gains[0].before} → {gains[-1].after}."
    return text
