"""Using a trick, from `/trick use` or from a button."""

from bot.cards.events import describe, describe_all
from bot.table import lookup, menus
from bot.table.common import turn_buttons
from bot.table.cybercore import CyberAct, attacks, rulings
from bot.table.results import Button, Menu, Notice
from rules import Refusal
from rules.cybercore import Character, Order
from rules.cybercore.tricks import naming, requirements
from rules.cybercore.tricks.naming import name_of
from rules.cybercore.tricks.state import CustomTrick, Opening
from rules.cybercore.tricks.table import Trick

NO_OPENING = "0"


def use(act: CyberAct, typed: str, target: str | None) -> None:
    character = lookup.character(act)
    trick = naming.find_own(act.world, character, typed)
    if isinstance(trick, CustomTrick):
        recite(act, character, trick)
    elif target is not None:
        carry_out(act, character, trick, [who.id for who in lookup.targets(act, target)])
    elif trick.target != "area" and (implied := attacks.implied_target(act, character, [trick.slug])):
        carry_out(act, character, trick, [implied])
    elif trick.target:
        ask_for_targets(act, character, trick)
    else:
        carry_out(act, character, trick, [])


def recite(act: CyberAct, character: Character, trick: CustomTrick) -> None:
    act.tell(character, Notice(f"{character.name} uses {trick.name}.", [trick.text]))


def carry_out(
    act: CyberAct, character: Character, trick: Trick, targets: list[int], opening: Opening | None = None
) -> None:
    if trick.kind == "attack":
        order = Order(attacker=character.id, targets=targets, tricks=[trick.slug], force=act.force)
        if opening:
            order.opening, order.weapon = opening.id, opening.weapon
        attacks.carry_out(act, [order])
        return
    name = name_of(act.world, trick)
    *earlier, used = rulings.referee(act).use_trick(character, name, targets, force=act.force)
    act.tell(character, Notice(f"{character.name} uses {describe(used)}", describe_all(earlier)))


def ask_for_targets(
    act: CyberAct, character: Character, trick: Trick, opening: str = NO_OPENING, page: int = 0
) -> None:
    name = name_of(act.world, trick)
    if obstacle := requirements.obstacle(act.world, character, trick):
        raise obstacle
    if trick.trigger and not requirements.openings(act.world, character, trick):
        raise Refusal(f"{name} answers {trick.trigger}, and there is none to answer this turn.")
    args = (character.id, trick.slug, opening)
    choices = turn_buttons.target_choices(act, character)
    menu = Menu(f"{name}: against whom?", "trick-at", args, choices, many=trick.target == "area")
    menus.offer(act, menu, Button("", "trick-page", args), page)
