"""The buttons of an attack that waits for a decision."""

from bot.table import lookup
from bot.table.cybercore import CyberAct, reports
from rules import Refusal
from rules.cybercore import attacking
from rules.dice import Dice


async def rule(act: CyberAct, waiting_id: str, verdict: str) -> None:
    waiting = act.world.waiting.get(int(waiting_id))
    if waiting is None:
        raise Refusal("That attack is no longer waiting for a ruling. A GM can reopen the last one with /undo.")
    lookup.controlled(act, waiting.plan.attacker)
    act.dice = Dice(act.dice.rng, waiting.spare_faces)
    strike = attacking.decide(act.world, waiting, "hit" if verdict == "hit" else "miss", act.dice)
    strike.notes.append(f"Ruled a {strike.verdict} by {'a GM' if act.is_gm else 'the attacker'}.")
    origin = await act.store.journal.find(act.saved.id, waiting.reference)
    spent = [button._replace(spent=True) for button in reports.decisions(waiting) if verdict in button.args]
    reports.report(act, [strike], reports.Origin(waiting.reference, origin and origin.narration, waiting.typed), spent)
    act.event.final, act.event.origin = True, origin.seq if origin else None
    act.script.in_place = True
    act.script.retired.append(reports.slot(waiting.id))
