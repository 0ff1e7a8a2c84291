"""Cybercore's attack card, with each die and bonus by name."""

from collections.abc import Iterator, Sequence

from bot.cards import Message, card, describe_all
from bot.cards.common.fights import dice_notes, part_text
from bot.cards.cybercore import working
from bot.cards.cybercore.sheets import familiarity_bar
from bot.cards.layout import Colour
from bot.cards.text import bold, escape
from bot.commands.cybercore.reports import AttackResult, StrikeView
from bot.engine.messages import Field
from rules.cybercore import Weapon
from rules.cybercore.accuracy import Gain, milestones
from rules.cybercore.events import Damaged, Healed
from rules.cybercore.plan import Verdict
from rules.cybercore.rolling import Window
from rules.cybercore.weapon import UNARMED
from rules.wording import count, series, signed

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
    if isinstance(weapon := result.weapon, Weapon):
        footnotes = [f"{weapon.shots_left}/{weapon.shots} shots"] if weapon.spends_shots else []
        footnotes += ["melee grip"] * weapon.melee_grip
        footnotes += ["/weapon add gives a weapon"] * (weapon.id == UNARMED and bool(result.strikes[0].disadvantage))
    footnotes += map(str, weapon.properties if weapon else ())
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
    text += _fallen([strike])
    if strike.gain and strike.gain.after > strike.gain.before:
        text += f" Familiarity {strike.gain.before} → {strike.gain.after}."
    return text


def _fallen(strikes: Sequence[StrikeView]) -> str:
    health: dict[str | None, str] = {}
    for strike in strikes:
        health |= {strike.target: strike.health} if strike.health else {}
        health |= {event.who: event.health for event in strike.aftermath if isinstance(event, Damaged | Healed)}
    return "".join(f" {who} is down." for who, word in health.items() if word == "down")


def _then(strike: StrikeView) -> list[str]:
    return [escape(text) for text in describe_all(strike.aftermath)]


def _summary(strikes: Sequence[StrikeView]) -> str:
    attackers = series(dict.fromkeys(strike.attacker for strike in strikes))
    targets = series(dict.fromkeys(strike.target or "" for strike in strikes))
    landed = [strike for strike in strikes if strike.verdict != "miss"]
    dealt = count(sum(strike.hits for strike in landed), "Hit")
    text = f"{attackers} against {targets}: {len(landed)} of {len(strikes)} attacks hit, for {dealt}."
    text += _fallen(strikes)
    gains = [strike.gain for strike in strikes if strike.gain]
    if gains and gains[-1].after > gains[0].before:
        text += f" Familiarity {gains[0].before} → {gains[-1].after}."
    return text


def _volley(strikes: Sequence[StrikeView]) -> Message:
    fields = []
    for strike in strikes:
        lines = [
            *_working(strike),
            *_damage(strike),
            *([_window(strike.window)] if strike.window else []),
            *_then(strike),
        ]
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
    if strike.aftermath:
        fields.append(Field("Then", _then(strike)))
    if strike.window:
        fields.append(Field("Combat Window", [_window(strike.window)]))
    if strike.gain:
        fields.append(_familiarity(strike.weapon or "", strike.gain))
    return Message(_sentence(strike), f"{outcome} · {_matchup(strike)}", list(_working(strike)), fields, colour=colour)


def _matchup(strike: StrikeView) -> str:
    return escape(f"{strike.attacker} vs {strike.target}" if strike.target else strike.attacker)


def _working(strike: StrikeView) -> Iterator[str]:
    yield working.d100(strike.d100s, strike.natural, strike.advantage, strike.disadvantage)
    flat = [*(strike.sum.accuracy if strike.sum else ()), *strike.bonuses]
    yield from working.flat(flat)
    yield from working.extra_dice("Boon", 1, strike.boon_dice, strike.boons)
    yield from working.extra_dice("Bane", -1, strike.bane_dice, strike.banes)
    if strike.sum:
        at_range = "" if strike.range == "short" else f", at {strike.range} range"
        yield f"= {bold(_score(strike))}{at_range}"
    yield from (f"*{escape(note)}*" for note in describe_all(strike.events))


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
