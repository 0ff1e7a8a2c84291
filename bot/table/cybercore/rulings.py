"""The buttons of an attack that waits for a decision."""

from collections.abc import Sequence

from bot.store.records import Change
from bot.table import lookup
from bot.table.cybercore import CyberAct, reports
from bot.table.events import Event
from bot.table.results import Result
from rules import Refusal
from rules.cybercore import Strike, attacking
from rules.cybercore.plan import Waiting
from rules.dice import Dice


async def rule(act: CyberAct, waiting_id: str, verdict: str) -> None:
    waiting = act.world.waiting.get(int(waiting_id))
    if waiting is None or waiting.plan.attacker not in lookup.all_names(act):
        raise Refusal("That attack is no longer waiting for a ruling. A GM can reopen the last one with /undo.")
    act.concern(lookup.controlled(act, waiting.plan.attacker).fight)
    act.dice = Dice(act.dice.rng, waiting.spare_faces)
    strike = attacking.decide(act.world, waiting, "hit" if verdict == "hit" else "miss", act.dice)
    strike.notes.append(f"Ruled a {strike.verdict} by {'a GM' if act.is_gm else 'the attacker'}.")
    origin, act.event.origin = await _origin(act, waiting)
    spent = [button._replace(spent=True) for button in reports.decisions(waiting) if verdict in button.args]
    reports.report(act, [strike], origin, spent)
    act.event.final = act.script.in_place = True
    act.script.retired.append(reports.slot(waiting.id))


async def _origin(act: CyberAct, waiting: Waiting) -> tuple[reports.Origin, int | None]:
    """The action that rolled a waiting attack, and the journal entry that its history starts with."""
    entry = await act.store.journal.find(act.saved.id, waiting.reference)
    first = entry and (Event.model_validate_json(entry.event).origin or entry.seq)
    return reports.Origin(waiting.reference, entry and entry.narration, waiting.typed), first


async def reopened(act: CyberAct, snapshot: Sequence[Change]) -> list[Result]:
    cards: list[Result] = []
    for change in snapshot:
        if (
            change.kind == "waiting"
            and change.body
            and act.world.get((waiting := act.world.waiting[change.id]).plan.attacker)
        ):
            origin, _ = await _origin(act, waiting)
            strike = Strike(waiting.plan, waiting.roll, waiting=waiting)
            cards.append(reports.card(act, [strike], origin, act.dice_notes(typed=waiting.typed)))
    return cards
