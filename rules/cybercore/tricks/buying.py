"""Getting tricks: what each takes, buying it with SP, bringing in a veteran's, and giving it back."""

import re
from collections.abc import Iterable

from rules import names
from rules.cybercore.fighters import Character
from rules.cybercore.tables import short
from rules.cybercore.tricks import requirements
from rules.cybercore.tricks.naming import find_trick, name_of
from rules.cybercore.tricks.state import CustomTrick, Purchase
from rules.cybercore.tricks.table import TRICKS, Trick
from rules.cybercore.world import Cybercore
from rules.limits import Limit
from rules.model import assign, parse
from rules.refusal import Refusal, Remedy
from rules.wording import series

CUSTOM_TRICKS = Limit(30, "custom tricks on a character", Remedy("refund", "trick"))


def open_choices(character: Character, trick: Trick) -> list[str]:
    """For a trick that is bought once for each prerequisite, those that it has not been bought for."""
    taken = {own.choice for own in character.tricks if own.slug == trick.slug}
    return [slug for slug in trick.after if slug not in taken] if trick.lifts_limit else []


def can_buy_more(character: Character, trick: Trick) -> bool:
    return not character.owns(trick.slug) or bool(open_choices(character, trick))


def bases_for(character: Character, trick: Trick, choice: str | None) -> list[Purchase]:
    allowed = [choice] if choice else open_choices(character, trick) or trick.after
    return [own for own in character.tricks if own.slug in allowed]


def route(character: Character, trick: Trick, skill: str | None, choice: str | None) -> Purchase:
    """The purchase as it would be: through the skill named, else its prerequisite's, else the character's best."""
    base = next(iter(bases_for(character, trick, choice)), None)
    best = max(character.skills, key=character.skills.__getitem__, default=None)
    through = (skill or (base.skill if base else best)) if trick.tier else None
    return Purchase(slug=trick.slug, skill=through, choice=base.slug if base and trick.lifts_limit else choice)


def unqualified(world: Cybercore, character: Character, purchase: Purchase) -> list[str]:
    trick, lacking = TRICKS[purchase.slug], []
    if trick.after:
        bases = bases_for(character, trick, purchase.choice)
        wanted = [purchase.choice] if purchase.choice else open_choices(character, trick) or trick.after
        if not bases:
            lacking.append(series((name_of(world, TRICKS[slug]) for slug in wanted), "or"))
        elif bases[0].skill != purchase.skill:
            lacking.append(f"the same skill as {name_of(world, TRICKS[bases[0].slug])}, {short(bases[0].skill or '')}")
    if trick.tier and (needed := world.house.tiers[trick.tier]) > (
        has := character.skills.get(purchase.skill or "", 0)
    ):
        where = f"{short(purchase.skill)}, now {has}" if purchase.skill else "one skill"
        if needed > (cap := character.caps.skill_cap):
            where = f"one skill; the {character.core} Core stops at {cap}, unless a GM lowers {trick.tier.lower()}_sp"
        lacking.append(f"{trick.tier} tier ({needed} direct SP in {where})")
    return lacking


def lacks(
    world: Cybercore, character: Character, trick: Trick, skill: str | None = None, choice: str | None = None
) -> list[str]:
    """What a character still needs before they can buy a trick."""
    lacking = unqualified(world, character, route(character, trick, skill, choice))
    need = requirements.weapon_need(trick)
    if need and not any(requirements.suits(trick, character, weapon) for weapon in world.held(character)):
        lacking.append(need)
    if trick.sp > character.sp:
        lacking.append(f"{trick.sp - character.sp} more SP")
    return lacking


def check_not_stranded(world: Cybercore, character: Character, skills: Iterable[str]) -> None:
    """After these skills have lost SP."""
    for own in (own for skill in skills for own in character.tricks if own.skill == skill):
        trick = TRICKS[own.slug]
        if trick.tier and character.skills.get(own.skill or "", 0) < (needed := world.house.tiers[trick.tier]):
            raise Refusal(f"{name_of(world, trick)} needs {needed} SP in {own.skill}.", Remedy("refund", "trick"))


def unchosen_types(world: Cybercore, character: Character, trick: Trick) -> dict[int, list[str]]:
    """By weapon, the damage types that a trick of familiarity still has to pick a primary from."""
    bonded = [
        weapon for weapon in world.held(character) if trick.familiarity and requirements.suits(trick, character, weapon)
    ]
    return {w.id: w.damage_types for w in bonded if len(w.damage_types) > 1 and w.id not in character.primary_types}


def choose_primary_type(world: Cybercore, character: Character, trick: Trick, typed: str | None) -> str | None:
    """The choice holds for every such weapon that has that type, for good."""
    unchosen = unchosen_types(world, character, trick)
    offered = list(dict.fromkeys(kind for kinds in unchosen.values() for kind in kinds))
    if not offered:
        return None
    if not typed:
        raise Refusal(f"Say with choice which damage type is the primary one: {series(offered, 'or')}.")
    kind = names.pick(typed, offered, "damage type on that weapon")
    character.primary_types |= {weapon: kind for weapon, kinds in unchosen.items() if kind in kinds}
    return kind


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
