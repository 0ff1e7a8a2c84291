"""Using a trick: by `/trick use`, from the turn card's menu, or by a button that offers it at the right moment."""

from collections.abc import Sequence
from typing import Annotated

from bot.commands import acting, lookup, menus, options
from bot.commands.common import fights
from bot.commands.cybercore import CyberContext, attacks, rulings
from bot.commands.cybercore.options import active_tricks, custom_tricks
from bot.engine import Button, Choice, Command, Does, Menu, Option, Result, Who, button
from rules import Event, Refusal
from rules.cybercore import Character, Order
from rules.cybercore.tricks import naming, requirements, using
from rules.cybercore.tricks.naming import name_of
from rules.cybercore.tricks.state import CustomTrick, Opening
from rules.cybercore.tricks.table import TRICKS, Trick
from rules.turns import Fight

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
    choices = fights.target_choices(ctx, character)
    menu = Menu("trick-at", args, choices, many=trick.target == "area")
    menus.offer(ctx, "trick's target", name, menu, Button("", "trick-page", args), page)


def _pressed_for(ctx: CyberContext, character_id: int) -> Character:
    return lookup.as_character(ctx, acting.by_id(ctx, character_id))


def _opening(ctx: CyberContext, character: Character, opening_id: int) -> Opening:
    for opening in requirements.openings(ctx.world, character):
        if opening.id == opening_id:
            return opening
    raise Refusal("That chance has been taken, or its turn is over.")


def on_the_turn_card(ctx: CyberContext, fight: Fight) -> list[Button]:
    turn = (fight.id, fight.turn)
    offers = [
        Button(f"{name_of(ctx.world, trick)}: {character.name}", "react", (*turn, character.id, trick.slug), "success")
        for character, trick, _ in using.turn_offers(ctx.world, fight)
    ]
    return [Button("Trick", "tricks", (*turn, 0)), *offers]


@button("tricks", Who.PLAYER, Does.READ)
def menu(ctx: CyberContext, fight_id: int, turn: int, page: int) -> None:
    """For the presser's own character, whose turn it need not be. A GM without one gets the acting character's."""
    fight = fights.running(ctx, fight_id, turn)
    fighters = [who for who in ctx.world.members(fight) if isinstance(who, Character) and lookup.controls(ctx, who)]
    fighters = [who for who in fighters if who.id in fight.acting or lookup.owns(ctx, who)]
    if not fighters:
        raise Refusal("Tricks are for player characters in this fight. A GM can use /trick use with character.")
    character = min(fighters, key=lambda who: (who.id not in fight.acting, not lookup.owns(ctx, who)))
    usable = [TRICKS[own.slug] for own in character.tricks if TRICKS[own.slug].kind != "passive"]
    choices = [
        Choice(
            name_of(ctx.world, trick),
            trick.slug,
            str(requirements.obstacle(ctx.world, character, trick) or trick.book),
        )
        for trick in usable
    ] + [Choice(own.name, str(own.id), own.text) for own in character.custom_tricks]
    if not choices:
        raise Refusal(f"{character.name} has no trick to use. /trick list shows what they can buy.")
    shown = Menu("trick", (fight_id, turn, character.id), choices)
    menus.offer(ctx, "trick", character.name, shown, Button("", "tricks", (fight_id, turn)), page)


@button("trick", Who.PLAYER, Does.CHANGE)
def chosen(ctx: CyberContext, fight_id: int, turn: int, character_id: int, value: str) -> None:
    fights.running(ctx, fight_id, turn)
    character = _pressed_for(ctx, character_id)
    if custom := [own for own in character.custom_tricks if str(own.id) == value]:
        ctx.announce_about(character, TrickRecited(character.name, custom[0]))
    elif value not in TRICKS:
        raise Refusal(f"{character.name} no longer has that trick.")
    elif TRICKS[value].target or TRICKS[value].kind == "attack":
        ask_for_targets(ctx, character, TRICKS[value])
    else:
        carry_out(ctx, character, TRICKS[value], [])


@button("trick-page", Who.PLAYER, Does.READ)
def targets_page(ctx: CyberContext, character_id: int, slug: str, opening: int, page: int) -> None:
    ask_for_targets(ctx, lookup.as_character(ctx, lookup.controlled(ctx, character_id)), TRICKS[slug], opening, page)


@button("trick-at", Who.PLAYER, Does.CHANGE)
def at(ctx: CyberContext, character_id: int, slug: str, opening_id: int, *target_ids: int) -> None:
    character = _pressed_for(ctx, character_id)
    opening = None if opening_id == NO_OPENING else _opening(ctx, character, opening_id)
    carry_out(ctx, character, TRICKS[slug], [lookup.still_there(ctx, who).id for who in target_ids], opening)


@button("offer", Who.PLAYER, Does.CHANGE)
def offer(ctx: CyberContext, character_id: int, opening_id: int) -> None:
    character = _pressed_for(ctx, character_id)
    opening = _opening(ctx, character, opening_id)
    if opening.target is None:
        ask_for_targets(ctx, character, TRICKS[opening.trick], opening_id)
    else:
        at(ctx, character_id, opening.trick, opening_id, opening.target)


def _reaction(
    ctx: CyberContext, fight_id: int, turn: int, character_id: int, slug: str
) -> tuple[Character, Sequence[int]]:
    fight, character = (
        fights.running(ctx, fight_id, turn),
        lookup.as_character(ctx, lookup.controlled(ctx, character_id)),
    )
    for who, trick, enemies in using.turn_offers(ctx.world, fight):
        if who is character and trick.slug == slug:
            return character, enemies
    raise requirements.obstacle(ctx.world, character, TRICKS[slug]) or Refusal("That chance has been taken.")


@button("react", Who.PLAYER, Does.CHANGE)
def react(ctx: CyberContext, fight_id: int, turn: int, character_id: int, slug: str, picked: int | None = None) -> None:
    acting.by_id(ctx, character_id)
    character, enemies = _reaction(ctx, fight_id, turn, character_id, slug)
    if picked is None and len(enemies) > 1:
        react_page(ctx, fight_id, turn, character_id, slug, 0)
    elif picked is None or picked in enemies:
        carry_out(ctx, character, TRICKS[slug], [picked or enemies[0]])
    else:
        raise Refusal("That chance has been taken.")


@button("react-page", Who.PLAYER, Does.READ)
def react_page(ctx: CyberContext, fight_id: int, turn: int, character_id: int, slug: str, page: int) -> None:
    _, enemies = _reaction(ctx, fight_id, turn, character_id, slug)
    args = (fight_id, turn, character_id, slug)
    choices = [Choice(ctx.world[who].name, str(who), ctx.world[who].health) for who in enemies]
    menus.offer(ctx, "approach", "", Menu("react", args, choices), Button("", "react-page", args), page)
