"""Cybercore's attack card: the outcome, then each die and bonus by name, then what it earned."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from bot.cards.card import Card, Colour, Field
from bot.cards.text import bar, bold, escape
from bot.commands.cybercore.sheets import gauge
from bot.commands.cybercore.views import AttackResult, StrikeView, score
from rules.cybercore.accuracy import Gain, milestones
from rules.cybercore.plan import Modifier, Verdict, itemized
from rules.cybercore.rolling import Window
from rules.wording import count, signed

_OUTCOMES: dict[Verdict | None, tuple[str, Colour]] = {
    "critical": ("💥 Critical hit", Colour.GREAT),
    "hit": ("🎯 Hit", Colour.GOOD),
    "miss": ("💨 Miss", Colour.BAD),
    None: ("⏳ Waiting", Colour.WAITING),
}
_MILESTONES = {
    "trained": "**Trained** by familiarity alone: no Disadvantage with this weapon.",
    "bond": "**15 reached**: enough for Weapon Bond.",
    "cap": "**At the cap**: this weapon has nothing more to teach.",
}


def attack(result: AttackResult) -> Card:
    card = _single(result.strikes[0]) if len(result.strikes) == 1 else _volley(result.strikes)
    card.narration = result.narration
    card.footer = " · ".join(result.footnotes)
    return card


def _volley(strikes: Sequence[StrikeView]) -> Card:
    fields = []
    for strike in strikes:
        lines = [*_working(strike), *_damage(strike), *([_window(strike.window)] if strike.window else [])]
        fields.append(Field(f"{_OUTCOMES[strike.verdict][0]} · {_matchup(strike)}", lines))
    if (first := strikes[0].gain) and (last := strikes[-1].gain):
        fields.append(_familiarity(strikes[0].weapon or "", last._replace(before=first.before)))
    return Card(
        fields=fields, colour=Colour.GOOD if any(strike.verdict != "miss" for strike in strikes) else Colour.BAD
    )


def _single(strike: StrikeView) -> Card:
    outcome, colour = _OUTCOMES[strike.verdict]
    fields = []
    if damage := list(_damage(strike)):
        fields.append(Field("Damage", damage))
    if strike.window:
        fields.append(Field("Combat Window", [_window(strike.window)]))
    if strike.gain:
        fields.append(_familiarity(strike.weapon or "", strike.gain))
    return Card(f"{outcome} · {_matchup(strike)}", list(_working(strike)), fields, colour=colour)


def _matchup(strike: StrikeView) -> str:
    return escape(f"{strike.attacker} vs {strike.target}" if strike.target else strike.attacker)


def _working(strike: StrikeView) -> Iterator[str]:
    yield _d100(strike)
    flat = [*(strike.sum.accuracy if strike.sum else ()), *strike.bonuses]
    if flat:
        yield " · ".join(f"{bold(signed(bonus.value))} {escape(bonus.source)}" for bonus in flat)
    yield from _extra_dice("Boon", 1, strike.boon_dice, strike.boons)
    yield from _extra_dice("Bane", -1, strike.bane_dice, strike.banes)
    if strike.sum:
        at_range = "" if strike.range == "short" else f", at {strike.range} range"
        yield f"= {bold(score(strike))}{at_range}"
    yield from (f"*{escape(note)}*" for note in strike.notes)


def _d100(strike: StrikeView) -> str:
    dropped = list(strike.d100s)
    dropped.remove(strike.natural)
    text = f"🎲 {bold(strike.natural)} on d100" + "".join(f" ~~{face}~~" for face in dropped)
    edges = [
        f"{name} ({escape(', '.join(sources))})"
        for name, sources in (("Advantage", strike.advantage), ("Disadvantage", strike.disadvantage))
        if sources
    ]
    return f"{text} · {' cancels '.join(edges)}" if edges else text


def _extra_dice(kind: str, sign: int, dice: Sequence[tuple[int, int]], sources: Sequence[Modifier]) -> Iterator[str]:
    if not sources:
        return
    named = escape(itemized(sources))
    if not dice:
        yield f"{kind} cancelled out ({named})"
        return
    faces = " + ".join(f"d{sides}: {face}" if len(dice) > 1 else f"d{sides}" for sides, face in dice)
    yield f"{bold(signed(sign * sum(face for _, face in dice)))} {kind} {faces} ({named})"


def _damage(strike: StrikeView) -> Iterator[str]:
    if strike.verdict in (None, "miss"):
        return
    parts = " ".join(f"{signed(part.value)} {escape(part.source)}" for part in strike.hit_sources).lstrip("+")
    if strike.verdict == "critical":
        parts += ", doubled"
    if strike.wild and strike.wild.faces:
        chains = " ".join("›".join(map(str, chain)) for chain in strike.wild.faces)
        parts += f", +{strike.wild.explosions} from Wild Dice: {chains}"
    kind = escape(f" {'/'.join(strike.damage_types)}") if strike.damage_types else ""
    yield f"{bold(count(strike.hits, 'Hit'))}{kind} ({parts})"
    if strike.damage:
        yield str(strike.damage)
    if strike.health:
        yield f"{escape(strike.target or '')} is {bold(strike.health)}"


def _window(window: Window) -> str:
    verdict = "**Confirmed**: you may use your Window ability." if window.confirmed else "Not confirmed."
    accuracy = signed(window.total - window.face)
    return f"Window opened by {escape(window.cause)}: 🎲 {window.face} {accuracy} accuracy = {window.total}. {verdict}"


@lru_cache(maxsize=256)
def _familiarity(weapon: str, gain: Gain) -> Field:
    tally = f"{gain.before} → {gain.after}" if gain.after > gain.before else f"{gain.after}"
    marks = milestones(gain.cap).items()
    legend = " · ".join(f"{'✓ ' * (gain.after >= at)}{name} {at}" for name, at in marks)
    lines = [bar(gauge(gain.after, gain.cap)), legend]
    lines += [f"⭐ {_MILESTONES[name]}" for name in gain.reached]
    return Field(f"Familiarity {tally} · {escape(weapon)}", tuple(lines))
