"""The chances of an attack or a check."""

from collections.abc import Iterator

from bot.cards import Message, Row, card, describe_all, notice
from bot.commands.cybercore.odds import AttackOdds, CheckOdds
from rules.cybercore.plan import Plan, itemized
from rules.cybercore.tables import short
from rules.wording import percent, signed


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
    if len(plan.hits) > 1:
        yield Row("Hits", ", ".join(f"{signed(part.value)} {part.source}" for part in plan.hits).lstrip("+"))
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


@card
def _check_odds(result: CheckOdds) -> Message:
    plan, bar = result.plan, f"against TL {result.tl}" if result.plan.tl else f"if the TL is {result.tl}"
    table = [] if plan.tl else [Row(f"TL {tl}", percent(chance)) for tl, chance in result.by_tl.items()]
    line = f"{result.who}'s {short(result.skill)}: {percent(result.by_tl[result.tl])} to succeed {bar}."
    return notice(line, [Row("Roll", ", ".join(_parts(plan))), *describe_all(plan.events), *table])
