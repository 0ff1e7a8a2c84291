"""Buying tricks with SP, bringing in a veteran's, and giving them back."""

import re

from rules import names
from rules.cybercore.fighters import Character
from rules.cybercore.tricks.naming import find_trick, name_of
from rules.cybercore.tricks.primary_types import choose_primary_type, unchosen_types
from rules.cybercore.tricks.qualifying import bases_for, can_buy_more, lacks, open_choices, route, unqualified
from rules.cybercore.tricks.state import CustomTrick, Purchase
from rules.cybercore.tricks.table import TRICKS, Trick
from rules.cybercore.world import Cybercore
from rules.limits import Limit
from rules.model import assign, parse
from rules.refusal import Refusal
from rules.wording import series

CUSTOM_TRICKS = Limit(30, "custom tricks on a character", "Make room with /trick refund.")


def _chosen_trick(world: Cybercore, character: Character, trick: Trick, typed: str | None) -> str | None:
    if not can_buy_more(character, trick):
        raise Refusal(f"{character.name} already owns {name_of(world, trick)}.")
    if not trick.lifts_limit:
        return None
    options = {slug: name_of(world, TRICKS[slug]) for slug in open_choices(character, trick)}
    if typed:
        return names.find(typed, options, f"open choice for {name_of(world, trick)}")
    if len(bases_for(character, trick, None)) > 1:
        raise Refusal(f"Say with choice which one {name_of(world, trick)} is for: {series(options.values(), 'or')}.")
    return None


def buy(
    world: Cybercore, character: Character, trick: Trick, skill: str | None = None, choice: str | None = None
) -> Purchase:
    if choice and not (trick.lifts_limit or trick.familiarity):
        raise Refusal(f"{name_of(world, trick)} has no choice to make. Leave choice out.")
    chosen = _chosen_trick(world, character, trick, choice)
    if lacking := lacks(world, character, trick, skill, chosen):
        raise Refusal(f"To buy {name_of(world, trick)}, {character.name} needs {series(lacking)}.")
    if trick.familiarity and (choice or unchosen_types(world, character, trick)):
        choose_primary_type(world, character, trick, choice)
    purchase = route(character, trick, skill, chosen)
    character.sp -= trick.sp
    character.tricks.append(purchase)
    return purchase


def grant(world: Cybercore, character: Character, typed: str) -> None:
    """Tricks that a veteran already has, such as `Range Card, Unblinking (Combat Reflex)`. Weapons come later."""
    wanted = []
    for item in names.split(typed):
        match = re.fullmatch(r"(.+?)\s*[(:]\s*(.+?)\)?", item)
        name, choice = match.groups() if match and not names.exact(item, world.settings.trick_names) else (item, None)
        wanted.append((find_trick(world, name), choice))
    for trick, choice in sorted(wanted, key=lambda pair: bool(pair[0].after)):
        purchase = route(character, trick, None, _chosen_trick(world, character, trick, choice))
        if lacking := unqualified(world, character, purchase):
            raise Refusal(f"For {name_of(world, trick)}, {character.name} needs {series(lacking)}.")
        character.tricks.append(purchase)


def refund(world: Cybercore, character: Character, trick: Trick | CustomTrick, choice: str | None = None) -> None:
    if isinstance(trick, CustomTrick):
        character.custom_tricks.remove(trick)
    else:
        _give_up(world, character, trick, find_trick(world, choice).slug if choice else None)
    assign(character, {"sp": character.sp + trick.sp})


def _give_up(world: Cybercore, character: Character, trick: Trick, choice: str | None) -> None:
    bought = [own for own in character.tricks if own.slug == trick.slug and choice in (None, own.choice)]
    if not bought:
        raise Refusal(f"{character.name} does not own {name_of(world, trick)}{' for that choice' if choice else ''}.")
    for own in character.tricks:
        if trick.slug in ([own.choice] if own.choice else TRICKS[own.slug].after):
            raise Refusal(f"{name_of(world, TRICKS[own.slug])} builds on {name_of(world, trick)}. Refund it first.")
    character.tricks.remove(bought[-1])
    if trick.sets_fire_mode:
        for weapon in world.held(character):
            weapon.set_single_fire(False)
    for who in world.everyone():
        who.drop_effects(lambda effect: (effect.trick, effect.source) == (trick.slug, character.id))


def buy_custom(world: Cybercore, character: Character, name: str, sp: int, text: str) -> CustomTrick:
    custom = parse(
        CustomTrick, {"id": world.new_id(), "name": names.clean(name), "sp": sp, "text": names.one_line(text)}
    )
    taken = [*(own.name for own in character.custom_tricks), *(name_of(world, trick) for trick in TRICKS.values())]
    if names.same_as(custom.name, taken):
        raise Refusal(f"There is already a trick called {custom.name}. Pick another name.")
    CUSTOM_TRICKS.check(len(character.custom_tricks) + 1)
    character.spend_sp(custom.sp)
    character.custom_tricks.append(custom)
    return custom
