"""Refuses a rule that can be read, but means nothing at its moment or for its kind of ability."""

from rules.cybercore.language.syntax import (
    AFTER_AN_ATTACK,
    BEFORE_A_ROLL,
    BEFORE_AN_ATTACK,
    BOUNDS,
    ON_THE_CLOCK,
    Amount,
    Deed,
    Kind,
    Rule,
    Test,
    Tests,
)
from rules.refusal import Refusal
from rules.wording import quoted, series

_OF_AN_ATTACK = (*BEFORE_AN_ATTACK, *AFTER_AN_ATTACK)
_BY_ITSELF = (*_OF_AN_ATTACK, "check", *ON_THE_CLOCK)
_NO_ROLL = (*AFTER_AN_ATTACK, "use", *ON_THE_CLOCK)
_WITH_A_TARGET = (*_OF_AN_ATTACK, "use", "check")

_MOMENTS_OF_A_KIND = {"attack": ("attack", "hit", "crit", "miss", "kill"), "action": ("use",), "window": ("use",)}
_MOMENTS_OF_A_DEED = {
    **dict.fromkeys(("boon", "bane", "boost", "bonus", "advantage", "disadvantage"), BEFORE_A_ROLL),
    **dict.fromkeys(("crit", "hits", "wild dice", "dr", "ignore cover", "ignore range"), BEFORE_AN_ATTACK),
    **dict.fromkeys(("ignore dr", "ignore grit"), BEFORE_AN_ATTACK),
    **dict.fromkeys(("specialty", "area"), ("attack",)),
    **dict.fromkeys(("heal", "damage", "energy", "actions", "counter", "apply", "remove"), _NO_ROLL),
    "extra attack": tuple(moment for moment in _NO_ROLL if moment != "turn end"),
    "note": (*_BY_ITSELF, "use"),
}
_MOMENTS_OF_A_TEST = {
    "range": _OF_AN_ATTACK,
    "first attack": _OF_AN_ATTACK,
    "natural": AFTER_AN_ATTACK,
    "checking": ("check",),
}
_MOST = {"rank": 20, "familiarity": 20, "natural": 100}


def check_rule(rule: Rule, kind: Kind) -> None:
    if rule.moment not in (moments := _MOMENTS_OF_A_KIND.get(kind, _BY_ITSELF)):
        other = "action or window" if rule.moment == "use" else "passive"
        raise Refusal(
            f"{quoted(rule.moment)} never comes for an ability of the kind {kind}.",
            f"Give it the kind {other}, or use {series(moments, 'or', most=12)}.",
        )
    check_needs(rule.tests)
    for test in (test for group in rule.tests for test in group):
        _check_test(test, rule.moment)
    for deed in rule.deeds:
        _fits(deed.verb, rule.moment, _MOMENTS_OF_A_DEED[deed.verb])
        if deed.who in ("target", "targets") and rule.moment in ON_THE_CLOCK:
            raise Refusal(f"At {rule.moment} there is no {quoted(deed.who)}. Use self, allies or enemies.")
        for verb, amount in ((deed.verb, deed.amount), ("for", deed.lasts)):
            if amount:
                _check_amount(deed, verb, amount, rule.moment, kind)


def check_needs(tests: Tests) -> None:
    for test in (test for group in tests for test in group):
        if test.kind in _MOST and not 1 <= test.number <= _MOST[test.kind]:
            raise Refusal(
                f"{test.kind} runs from 1 to {_MOST[test.kind]}, so {quoted(test.number)} cannot be right.",
                "Give one in that range.",
            )


def _fits(word: str, moment: str, moments: tuple[str, ...]) -> None:
    if moment not in moments:
        word = word.replace("dr", "DR").replace("checking", "skill")
        raise Refusal(f"{quoted(word)} makes no sense at {moment}.", f"It goes with {series(moments, 'or', most=12)}.")


def _check_test(test: Test, moment: str) -> None:
    if test.party == "target":
        _fits("target", moment, _WITH_A_TARGET)
    if test.kind in _MOMENTS_OF_A_TEST:
        _fits(test.kind, moment, _MOMENTS_OF_A_TEST[test.kind])


def _check_amount(deed: Deed, verb: str, amount: Amount, moment: str, kind: Kind) -> None:
    if amount.uses("dice") and moment in BEFORE_A_ROLL:
        instead = "hit: damage target" if verb == "hits" else "a plain number"
        raise Refusal(f"{quoted(amount)} is dice, and before a roll every number is fixed. Use {instead}.")
    if amount.uses("x") and kind not in ("property", "condition"):
        raise Refusal(f"“X” is the value of a property or a condition, and {kind} has none. Use a number, or rank.")
    least, most = BOUNDS[verb]
    constant = all(term.of == "points" for term in amount.terms)
    if (
        (constant and deed.bounded(amount.fixed, verb) != amount.fixed)
        or (least >= 0 and all(term.number < 0 for term in amount.terms))
        or any(abs(term.number) > max(most, -least) for term in amount.terms)
    ):
        raise Refusal(
            f"{verb} takes a number from {least:,} to {most:,}, not {quoted(amount)}.", "Give one in that range."
        )
