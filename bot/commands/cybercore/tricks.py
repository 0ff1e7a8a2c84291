"""Using a trick, from `/trick use` or from a button."""

from bot.cards.events import describe, describe_all
from bot.commands import lookup, menus
from bot.commands.common import turn_buttons
from bot.commands.cybercore import CyberContext, attacks, rulings
from bot.engine.messages import Button, Menu, Notice
from rules import Refusal
from rules.cybercore import Character, Order
from rules.cybercore.tricks import naming, requirements
from rules.cybercore.tricks.naming import name_of
from rules.cybercore.tricks.state import CustomTrick, Opening
from rules.cybercore.tricks.table import Trick

NO_OPENING = "0"


def use(ctx: CyberContext, typed: str, target: str | None) -> None:
    character = lookup.character(ctx)
    trick = naming.find_own(ctx.world, character, typed)
    if isinstance(trick, CustomTrick):
        recite(ctx, character, trick)
    elif target is not None:
        carry_out(ctx, character, trick, [who.id for who in lookup.targets(ctx, target)])
    elif trick.target != "area" and (implied := attacks.implied_target(ctx, character, [trick.slug])):
        carry_out(ctx, character, trick, [implied])
    elif trick.target:
        ask_for_targets(ctx, character, trick)
    else:
        carry_out(ctx, character, trick, [])


def recite(ctx: CyberContext, character: Character, trick: CustomTrick) -> None:
    ctx.announce_about(character, Notice(f"{character.name} uses {trick.name}.", [trick.text]))


def carry_out(
    ctx: CyberContext, character: Character, trick: Trick, targets: list[int], opening: Opening | None = None
) -> None:
    if trick.kind == "attack":
        order = Order(attacker=character.id, targets=targets, tricks=[trick.slug], force=ctx.force)
        if opening:
            order.opening, order.weapon = opening.id, opening.weapon
        attacks.carry_out(ctx, [order])
        return
    name = name_of(ctx.world, trick)
    *earlier, used = rulings.referee(ctx).use_trick(character, name, targets, force=ctx.force)
    ctx.announce_about(character, Notice(f"{character.name} uses {describe(used)}", describe_all(earlier)))


def ask_for_targets(
    ctx: CyberContext, character: Character, trick: Trick, opening: str = NO_OPENING, page: int = 0
) -> None:
    name = name_of(ctx.world, trick)
    if obstacle := requirements.obstacle(ctx.world, character, trick):
        raise obstacle
    if trick.trigger and not requirements.openings(ctx.world, character, trick):
        raise Refusal(f"{name} answers {trick.trigger}, and there is none to answer this turn.")
    args = (character.id, trick.slug, opening)
    choices = turn_buttons.target_choices(ctx, character)
    menu = Menu(f"{name}: against whom?", "trick-at", args, choices, many=trick.target == "area")
    menus.offer(ctx, menu, Button("", "trick-page", args), page)
