"""Attacks that wait for a decision: Hit or Miss, Push or Keep."""

from collections.abc import Sequence
from typing import cast

from bot.store.records import Change
from bot.table import lookup
from bot.table.common.attacks import dice_notes
from bot.table.cybercore import CyberAct, reports
from bot.table.events import Event
from bot.table.results import Result
from rules import Refusal
from rules.cybercore import Referee, Strike, attacking
from rules.cybercore.attacking import Decision
from rules.cybercore.plan import Waiting
from rules.dice import Dice
from rules.events import Remark


async def decide(act: CyberAct, waiting_id: str, decision: str) -> None:
    waiting = act.world.waiting.get(int(waiting_id))
    if waiting is None or act.world.get(waiting.plan.attacker) is None:
        raise Refusal("That attack is no longer waiting. A GM can reopen the last decision with /undo.")
    act.concern(lookup.controlled(act, waiting.plan.attacker, settle=False).fight)
    spent = [button._replace(spent=True) for button in reports.decisions(waiting) if decision in button.args]
    act.dice = Dice(act.dice.rng, waiting.spare_faces)
    strike = attacking.decide(act.world, waiting, cast(Decision, decision), act.dice)
    if decision == strike.verdict:
        strike.events.append(Remark(f"Ruled a {decision} by {'a GM' if act.is_gm else 'the attacker'}."))
    origin, act.event.origin = await _origin(act, waiting, act.dice)
    reports.announce(act, [strike], origin, spent)
    act.event.final = act.script.in_place = True
    act.script.retired.append(reports.slot(waiting.id))


def referee(act: CyberAct) -> Referee:
    def report(waiting: Waiting, strike: Strike, dice: Dice) -> None:
        who = act.world[waiting.plan.attacker]
        act.event.settling_faces = dice.rolled
        reports.record_outcomes(act, [strike])
        origin = reports.Origin(waiting.reference, None, dice_notes(dice, typed=waiting.typed))
        act.mention(reports.card(act, [strike], origin), who.fight)
        act.event.final = True
        act.script.retired.append(reports.slot(waiting.id))
        act.refusal_hint = f"That is after Keep on {who.name}'s last attack, which is still waiting for Push or Keep."

    # A fix unwinds a Keep along with its own attack, and brings its faces so that it comes out the same.
    return Referee(act.world, act.dice, on_keep=report, replay=act.event.settling_faces if act.event.replaces else [])


async def _origin(act: CyberAct, waiting: Waiting, dice: Dice) -> tuple[reports.Origin, int | None]:
    """The action that rolled a waiting attack, and the journal entry that its history starts with."""
    entry = await act.store.journal.find(act.saved.id, waiting.reference)
    first = entry and (Event.of(entry).origin or entry.seq)
    return reports.Origin(waiting.reference, entry and entry.narration, dice_notes(dice, typed=waiting.typed)), first


async def reopened(act: CyberAct, snapshot: Sequence[Change]) -> list[Result]:
    cards: list[Result] = []
    for waiting in (act.world.waiting[change.id] for change in snapshot if change.kind == "waiting" and change.body):
        if act.world.get(waiting.plan.attacker):
            origin, _ = await _origin(act, waiting, act.dice)
            cards.append(reports.card(act, [Strike(waiting.plan, waiting.roll, waiting=waiting)], origin))
    return cards
