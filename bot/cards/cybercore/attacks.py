"""Cybercore's attack card, with each die and bonus by name, and the card of its odds."""

from collections.abc import Iterator, Sequence

from bot.cards import Message, Row, card, describe_all, notice
from bot.cards.common.fights import dice_notes, part_text
from bot.cards.cybercore.sheets import familiarity_bar
from bot.cards.layout import Colour
from bot.cards.text import bold, escape
from bot.commands.cybercore.odds import AttackOdds
from bot.commands.cybercore.reports import AttackResult, StrikeView
from bot.engine.messages import Field
from rules.cybercore.accuracy import Gain, milestones
from rules.cybercore.plan import Modifier, Plan, Verdict, itemized
from rules.cybercore.rolling import Window
from rules.cybercore.tables import short
from rules.wording import count, percent, series, signed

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


@card
def _attack(result: AttackResult) -> Message:
    message, footnotes = _single(result.strikes[0]) if len(result.strikes) == 1 else _volley(result.strikes), []
    if weapon := result.weapon:
        footnotes = [f"{weapon.shots_left}/{weapon.shots} shots"] if weapon.spends_shots else []
        footnotes += ["melee grip"] * weapon.melee_grip + [str(own) for own in weapon.properties]
    message.line, message.narration = part_text(result.part) + message.line, result.narration
    message.footer = " · ".join([*footnotes, *dice_notes(result.dice)])
    return message


def _score(strike: StrikeView) -> str:
    if strike.sum is None:
        return f"natural {strike.natural}"
    return f"{strike.sum.total}" if strike.tl is None else f"{strike.sum.total} against TL {strike.tl}"


def _sentence(strike: StrikeView) -> str:
    verb = {None: "attacks", "miss": "misses", "hit": "hits", "critical": "critically hits"}[strike.verdict]
    words = [strike.attacker, verb, strike.target, strike.weapon and f"with {strike.weapon}"]
    text = f"{' '.join(filter(None, words))}: {_score(strike)}"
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


def _summary(strikes: Sequence[StrikeView]) -> str:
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


def _volley(strikes: Sequence[StrikeView]) -> Message:
    fields = []
    for strike in strikes:
        lines = [*_working(strike), *_damage(strike), *([_window(strike.window)] if strike.window else [])]
        fields.append(Field(f"{_OUTCOMES[strike.verdict][0]} · {_matchup(strike)}", lines))
    if (first := strikes[0].gain) and (last := strikes[-1].gain):
        fields.append(_familiarity(strikes[0].weapon or "", last._replace(before=first.before)))
    return Message(
        _summary(strikes),
        fields=fields,
        colour=Colour.GOOD if any(strike.verdict != "miss" for strike in strikes) else Colour.BAD,
    )


def _single(strike: StrikeView) -> Message:
    outcome, colour = _OUTCOMES[strike.verdict]
    fields = []
    if damage := list(_damage(strike)):
        fields.append(Field("Damage", damage))
    if strike.window:
        fields.append(Field("Combat Window", [_window(strike.window)]))
    if strike.gain:
        fields.append(_familiarity(strike.weapon or "", strike.gain))
    return Message(_sentence(strike), f"{outcome} · {_matchup(strike)}", list(_working(strike)), fields, colour=colour)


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
        yield f"= {bold(_score(strike))}{at_range}"
    yield from (f"*{escape(note)}*" for note in describe_all(strike.events))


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


def _familiarity(weapon: str, gain: Gain) -> Field:
    tally = f"{gain.before} → {gain.after}" if gain.after > gain.before else f"{gain.after}"
    marks = milestones(gain.cap).items()
    legend = " · ".join(f"{'✓ ' * (gain.after >= at)}{name} {at}" for name, at in marks)
    lines = [familiarity_bar(gain.after, gain.cap), legend]
    lines += [f"⭐ {_MILESTONES[name]}" for name in gain.reached]
    return Field(f"Familiarity {tally} · {escape(weapon)}", lines)


@card
def _odds(result: AttackOdds) -> Message:
    plan = result.plan
    who = f"{result.attacker} against {plan.label}" if plan.label else result.attacker
    bar = f"TL {result.tl}" if plan.tl else f"if the TL is {result.tl}"
    return notice(f"{who}: {percent(result.hit)} to hit {bar}.", _rows(result))


def _rows(result: AttackOdds) -> Iterator[Row | str]:
    plan, at = result.plan, "" if result.plan.tl else f" at TL {result.tl}"
    yield Row("Roll", ", ".join(_parts(plan)))
    yield from describe_all(plan.events)
    if plan.upgrade:
        yield f"A natural {plan.upgrade.lowest} or more counts as critical, by {plan.upgrade.name}."
    yield Row("Critical hit", percent(result.critical))
    yield Row("Expected Hits", f"{float(result.hits):.2f}{at}, before Grit and DR")
    if result.familiarity is not None:
        yield Row("Expected familiarity", f"+{float(result.familiarity):.2f}{at}")
    if result.drops is not None:
        yield Row("Drops the target", percent(result.drops))
    if better := result.next_sp:
        trains = ", since it makes you trained" * better.trains
        yield Row("Next SP", f"in {short(better.skill)}: {percent(better.hit)} at TL {result.tl}{trains}")
    yield from (Row(f"TL {tl}", f"{percent(hit)}, {float(hits):.2f} Hits") for tl, (hit, hits) in result.by_tl.items())


def _parts(plan: Plan) -> Iterator[str]:
    yield f"d100 with {plan.edge.capitalize()}" if plan.edge else "d100"
    yield from (f"{signed(bonus.value)} {bonus.source}" for bonus in (*plan.accuracy, *plan.other_bonuses))
    for kind, dice, sources in zip(("Boon", "Bane"), plan.extra_dice, (plan.boons, plan.banes), strict=True):
        if sources:
            yield f"{kind} {'+'.join(f'd{sides}' for sides in dice) or 'cancelled out'} ({itemized(sources)})"
