"""Using a trick, from `/trick use` or from a button."""

from collections.abc import Sequence
from typing import Annotated

from bot.commands import acting, lookup, menus, options
from bot.commands.common import turn_buttons
from bot.commands.cybercore import CyberContext, attacks, rulings
from bot.commands.cybercore.options import active_tricks, custom_tricks
from bot.engine.command import Command, Does, Who
from bot.engine.messages import Button, Menu, Result
from bot.engine.options import Option
from rules import Event, Refusal
from rules.cybercore import Character, Order
from rules.cybercore.tricks import naming, requirements
from rules.cybercore.tricks.naming import name_of
from rules.cybercore.tricks.state import CustomTrick, Opening
from rules.cybercore.tricks.table import Trick

NO_OPENING = 0


class TrickPlayed(Result):
    who: str
    events: Sequence[Event]
    """The last is the trick's own."""


class TrickRecited(Result):
    who: str
    trick: CustomTrick


@Command("trick use", "Use a trick", Who.PLAYER, Does.CHANGE, dice=True)
def use(
    ctx: CyberContext,
    trick: Annotated[str, Option("One of your tricks", lambda ctx: [*active_tricks(ctx), *custom_tricks(ctx)])],
    target: Annotated[
        str | None, Option("Against whom; several with commas for Spray and Pray", options.targets, several=True)
    ] = None,
    force: options.Force = False,
    character: options.Whose = None,
) -> None:
    who = acting.character(ctx, character)
    found = naming.find_own(ctx.world, who, trick)
    if isinstance(found, CustomTrick):
        ctx.announce_about(who, TrickRecited(who.name, found))
    elif target is not None:
        carry_out(ctx, who, found, [one.id for one in lookup.targets(ctx, target)], force=force)
    elif found.target != "area" and (implied := attacks.implied_target(ctx, who, [found.slug])):
        carry_out(ctx, who, found, [implied], force=force)
    elif found.target:
        ask_for_targets(ctx, who, found)
    else:
        carry_out(ctx, who, found, [], force=force)


def carry_out(
    ctx: CyberContext,
    who: Character,
    trick: Trick,
    targets: list[int],
    opening: Opening | None = None,
    force: bool = False,
) -> None:
    if trick.kind == "attack":
        order = Order(attacker=who.id, targets=targets, tricks=[trick.slug], force=force)
        if opening:
            order.opening, order.weapon = opening.id, opening.weapon
        attacks.carry_out(ctx, [order])
    else:
        events = rulings.referee(ctx).use_trick(who, name_of(ctx.world, trick), targets, force=force)
        ctx.announce_about(who, TrickPlayed(who.name, events))


def ask_for_targets(
    ctx: CyberContext, character: Character, trick: Trick, opening: int = NO_OPENING, page: int = 0
) -> None:
    name = name_of(ctx.world, trick)
    if obstacle := requirements.obstacle(ctx.world, character, trick):
        raise obstacle
    if trick.trigger and not requirements.openings(ctx.world, character, trick):
        raise Refusal(f"{name} answers {trick.trigger}, and there is none to answer this turn.")
    args = (character.id, trick.slug, opening)
    choices = turn_buttons.target_choices(ctx, character)
    menu = Menu("trick-at", args, choices, many=trick.target == "area")
    menus.offer(ctx, "trick's target", name, menu, Button("", "trick-page", args), page)
