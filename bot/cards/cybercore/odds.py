"""The chances of an attack."""

from collections.abc import Iterator

from bot.cards.events import describe_all
from bot.cards.layout import Row, notice
from bot.cards.registry import card
from bot.commands.cybercore.odds import AttackOdds
from bot.engine.messages import Message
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
