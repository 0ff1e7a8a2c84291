"""A check's card."""

from bot.cards import Message, card, describe_all
from bot.cards.common.fights import dice_notes
from bot.cards.cybercore import working
from bot.cards.layout import Colour
from bot.cards.text import bold, escape
from bot.commands.cybercore.checks import CheckRolled
from rules.cybercore.tables import short

_OUTCOMES = {
    True: ("✅", ", and succeeds", Colour.GOOD),
    False: ("❌", ", and fails", Colour.BAD),
    None: ("🎲", "", Colour.PLAIN),
}


@card
def _check(result: CheckRolled) -> Message:
    plan, roll, skill = result.check.plan, result.check.roll, short(result.check.skill)
    mark, verdict, colour = _OUTCOMES[result.check.succeeded]
    score = f"{roll.total}" if plan.tl is None else f"{roll.total} against TL {plan.tl}"
    lines = [
        working.d100(roll.d100s, roll.natural, plan.advantage, plan.disadvantage),
        *working.flat([*plan.accuracy, *plan.other_bonuses]),
        *working.extra_dice("Boon", 1, roll.boons, plan.boons),
        *working.extra_dice("Bane", -1, roll.banes, plan.banes),
        f"= {bold(score)}",
        *(f"*{escape(note)}*" for note in describe_all(plan.events)),
    ]
    line = f"{result.who} rolls {skill}{f' on {plan.label}' if plan.label else ''}: {score}{verdict}."
    footer = " · ".join(dice_notes(result.dice))
    return Message(line, f"{mark} {escape(f'{result.who} · {skill}')}", lines, footer=footer, colour=colour)
