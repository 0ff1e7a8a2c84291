"""The D6 game's rolls: how each pool was built, each die, and what came of it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.cards import Message, Row, card, describe_all, notice
from bot.cards.common.fights import dice_notes, part_text
from bot.cards.layout import Colour
from bot.cards.text import bold, escape
from bot.commands.d6 import actions, attacks, checks, odds
from bot.commands.d6.views import D6Result, RollView, WoundView
from bot.engine.messages import Field
from rules import Event
from rules.d6 import code
from rules.d6.fighters import WOUNDS
from rules.d6.pools import Die
from rules.wording import count, percent, series, signed

_MARKS = {True: ("✅", Colour.GOOD), False: ("❌", Colour.BAD), None: ("🎲", Colour.PLAIN)}


class Passage(NamedTuple):
    title: str
    good: bool | None
    lines: Sequence[str]
    reminders: Sequence[Event] = ()


def _message(result: D6Result, line: str, *passages: Passage) -> Message:
    fields = [
        Field(
            f"{_MARKS[good][0]} {escape(title)}", [*lines, *(f"*{escape(text)}*" for text in describe_all(reminders))]
        )
        for title, good, lines, reminders in passages
    ]
    footer = " · ".join(dice_notes(result.dice))
    if len(passages) == 1:
        return Message(line, *fields[0], footer=footer, colour=_MARKS[passages[0].good][1], narration=result.narration)
    colour = _MARKS[any(passage.good for passage in passages)][1]
    return Message(line, fields=fields, footer=footer, colour=colour, narration=result.narration)


def _successes(number: int) -> str:
    return count(number, "success", "successes")


def _step(text: str) -> str:
    return f"→ {escape(text)}"


def _pool(roll: RollView) -> str:
    return f", {code(roll.working.pool.pips)}" if roll.working else ""


def _roll(roll: RollView, what: str) -> str:
    label = bold(f"{roll.who}'s {what}")
    if (rolled := roll.working) is None:
        return f"{label}: {_successes(roll.successes)}"
    groups = [f"wild {_faces(rolled.wild, '›')}" * bool(rolled.wild), _faces(rolled.plain, " ")]
    dice = " · ".join(filter(None, [*groups, f"pip {_faces(rolled.pip, '')}" * bool(rolled.pip)])) or "no dice"
    return f"{label}: {escape(str(rolled.pool))}\n🎲 {dice} = {bold(_successes(roll.successes))}"


def _faces(dice: Sequence[Die], separator: str) -> str:
    return separator.join(f"__{bold(die.face)}__" if die.success else str(die.face) for die in dice)


def _wound(view: WoundView) -> Iterator[str]:
    wound = view.wound
    if wound.after == wound.before:
        yield _step("No wound.")
        return
    worsened = ", one level over the last wound" if wound.after > wound.margin else ""
    yield _step(f"Margin {wound.margin}{worsened}: wound level {wound.after}, {WOUNDS[wound.after]}.")
    if rolled := wound.stubbornness:
        ignored = wound.levels_ignored
        outcome = f"the penalty is that of level {wound.after - ignored}" if ignored else "the full penalty applies"
        yield _roll(RollView(view.who, rolled.successes, rolled), "Stubbornness")
        yield _step(f"Against Difficulty {wound.after}: {outcome}.")


@card
def _check(result: checks.CheckRolled) -> Message:
    roll, skills, outcomes = result.roll, " + ".join(result.skills), describe_all(result.outcomes)
    line = " ".join(
        [f"{roll.who} rolls {skills}{_pool(roll)}: {_successes(roll.successes)}{_verdict(result)}.", *outcomes[:1]]
    )
    if result.estimate is not None:
        line += f" {_estimated(checks.Estimated(roll.who, result.estimate)).line}"
    lines = [_roll(roll, "roll"), *_bars(result), *map(_step, outcomes)]
    return _message(
        result, line, Passage(" · ".join([roll.who, skills, *result.twists]), result.succeeded, lines, result.reminders)
    )


def _verdict(result: checks.CheckRolled) -> str:
    beaten = series((contest.roll.who for contest in result.contests if contest.margin > 0), most=5)
    unbeaten = series((contest.roll.who for contest in result.contests if contest.margin <= 0), most=5)
    if result.margin is None:
        sides = [beaten and f"succeeds against {beaten}", unbeaten and f"fails against {unbeaten}"]
        return "".join(f", and {side}" for side in sides if side)
    verdict = (
        f", and {'succeeds' if result.succeeded else 'fails'} at Difficulty {result.roll.successes - result.margin}"
    )
    return verdict + (f"; beats {beaten}" if beaten else "") + (f"; loses to {unbeaten}" if unbeaten else "")


def _reasons(pairs: Sequence[tuple[str, int]]) -> str:
    return ", ".join(f"{signed(amount)} {reason}" for reason, amount in pairs)


def _bars(result: checks.CheckRolled) -> Iterator[str]:
    if result.margin is not None:
        working = f" ({result.base}, {_reasons(result.harder)})" if result.harder else ""
        outcome = f"effect value {result.margin}" if result.succeeded else f"{-result.margin} short"
        yield _step(f"Difficulty {result.roll.successes - result.margin}{working}: {outcome}.")
    elif not result.contests:
        harder = f", with {_reasons(result.harder)} on the Difficulty" if result.harder else ""
        yield _step(f"The GM judges the result{harder}.")
    for roll, skill, margin, head_start in result.contests:
        free = f" (with {_reasons(head_start)} for them)" if head_start else ""
        yield _roll(roll, skill)
        yield _step(
            (f"Beaten: effect value {margin}" if margin > 0 else "They win" + " the tie" * (margin == 0)) + f"{free}."
        )


@card
def _estimated(result: checks.Estimated) -> Message:
    return notice(f"{result.who} puts its worth at {result.worth:,}.")


@card
def _resisted(result: actions.Resisted) -> Message:
    roll, passed = result.roll, result.wound.wound.margin <= 0
    verdict = f"{'succeeds' if passed else 'fails'} at Difficulty {result.difficulty}"
    line = f"{roll.who} resists{_pool(roll)}: {_successes(roll.successes)}, and {verdict}."
    line += f" {roll.who} is {result.wound.health}."
    return _message(
        result, line, Passage(f"{roll.who} · hazard", passed, [_roll(roll, "Fortitude"), *_wound(result.wound)])
    )


@card
def _wounded(result: actions.Wounded) -> Message:
    view = result.wound
    return _message(
        result,
        f"{view.who} takes a wound and is {view.health}.",
        Passage(f"{view.who} · wound", False, [*_wound(view)]),
    )


@card
def _attacked(result: attacks.Attacked) -> Message:
    strikes, first = result.strikes, result.strikes[0]
    target, wounds = first.defense.who, [strike.wound.wound for strike in strikes if strike.wound]
    if len(strikes) == 1:
        weapon, pool = f" with {first.weapon}" if first.weapon else "", f"{_pool(first.attack)}, ".lstrip(", ")
        score = f"{pool}{_successes(first.attack.successes)} against {first.defense.successes + first.head_start}"
        line = f"{first.attack.who} {'hits' if wounds else 'misses'} {target}{weapon}: {score}."
    else:
        attackers = series(dict.fromkeys(strike.attack.who for strike in strikes))
        line = f"{attackers} against {target}: {len(wounds)} of {len(strikes)} attacks hit."
    if wounds:
        line += f" {target} is {WOUNDS[wounds[-1].after]}." if wounds[-1].after > wounds[0].before else " No wound."
    passages = (
        Passage(f"{one.attack.who} vs {target}", bool(one.wound), [*_strike(one)], one.events) for one in strikes
    )
    return _message(result, part_text(result.part) + line, *passages)


def _strike(strike: attacks.StrikeView) -> Iterator[str]:
    yield _roll(strike.attack, "attack")
    yield _roll(strike.defense, "defense")
    if strike.head_start:
        yield _step(f"{signed(strike.head_start)} for the defense, from an untrained skill.")
    if strike.wound is None or strike.resistance is None:
        yield _step("A miss." if strike.effect_value else "A miss: the defender wins a tie.")
        return
    yield _step(
        f"A hit, with effect value {strike.effect_value}." + " The better damage counts." * (len(strike.damage) > 1)
    )
    yield from (_roll(damage, "damage") for damage in strike.damage)
    yield _roll(strike.resistance, "resistance")
    yield from _wound(strike.wound)


@card
def _odds(result: odds.PoolOdds) -> Message:
    goal = "to win" if result.needed is None else f"for {result.needed} or more successes"
    plus = f" + {result.harder}" if result.harder else ""
    rows: list[Row | str] = [
        Row("Pool", f"{result.pool}, for {float(result.mean):.2f} successes on average"),
        *(Row(f"Beats {name}", percent(chance)) for name, chance in result.beats.items()),
        *(f"{name}'s pool is hidden: it takes one success more than theirs." for name in result.hidden),
        Row("With one more pip", f"{percent(result.with_one_more_pip)} {goal}"),
        *(Row(f"Difficulty {at}{plus}", percent(chance)) for at, chance in result.by_difficulty.items()),
    ]
    return notice(f"{result.who}, with {code(result.pool.pips)}: {percent(result.chance)} {goal}.", rows)
