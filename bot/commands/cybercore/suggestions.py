"""Autocomplete for Cybercore's options."""

from collections.abc import Iterable

from bot.commands import lookup
from bot.commands.cybercore import CyberContext, weapon_lookup
from bot.engine.messages import Choice
from rules.cybercore.tables import CORES, SKILLS
from rules.cybercore.tricks import buying, naming
from rules.cybercore.tricks.table import TRICKS, Trick
from rules.cybercore.weapon import FLAGS, MEASURABLE


def cores(ctx: CyberContext) -> Iterable[str]:
    return CORES


def skills(ctx: CyberContext) -> Iterable[str]:
    return SKILLS


def properties(ctx: CyberContext) -> Iterable[str]:
    return FLAGS + MEASURABLE


def held_weapons(ctx: CyberContext) -> Iterable[Choice]:
    character = lookup.character(ctx)
    return [
        Choice(weapon.name, weapon.name, f"familiarity {character.familiarity_with(weapon.id)}")
        for weapon in ctx.world.held(character)
    ]


def loose_weapons(ctx: CyberContext) -> Iterable[str]:
    return weapon_lookup.labels(weapon_lookup.loose(ctx), lookup.character(ctx)).values()


def deletable_weapons(ctx: CyberContext) -> Iterable[str]:
    character = lookup.character(ctx)
    return weapon_lookup.labels(weapon_lookup.deletable(ctx, character), character).values()


def known_weapons(ctx: CyberContext) -> Iterable[str]:
    character = lookup.character(ctx, ctx.request.options.get("who"))
    return weapon_lookup.labels(ctx.world.known_weapons(character), character).values()


def tunable_weapons(ctx: CyberContext) -> Iterable[str]:
    return [weapon.name for weapon in weapon_lookup.to_tune(ctx)[1]]


def tunable_properties(ctx: CyberContext) -> Iterable[str]:
    owner, carried = weapon_lookup.to_tune(ctx)
    typed = ctx.request.options.get("weapon")
    among = [weapon_lookup.find(typed, carried, owner)] if typed else carried
    return [own.name for weapon in among for own in weapon.properties if own.name in MEASURABLE and not own.tuned]


def _described(ctx: CyberContext, tricks: Iterable[Trick]) -> list[Choice]:
    return [Choice(name := naming.name_of(ctx.world, trick), name, trick.book) for trick in tricks]


def all_tricks(ctx: CyberContext) -> Iterable[Choice]:
    return _described(ctx, TRICKS.values())


def tricks_to_buy(ctx: CyberContext) -> Iterable[Choice]:
    """Those that can be bought now come first."""
    character = lookup.character(ctx)
    unowned = [trick for trick in TRICKS.values() if buying.can_buy_more(character, trick)]
    return _described(ctx, sorted(unowned, key=lambda trick: len(buying.lacks(ctx.world, character, trick))))


def attack_tricks(ctx: CyberContext) -> Iterable[Choice]:
    owned = (TRICKS[own.slug] for own in lookup.character(ctx).tricks)
    return _described(ctx, (trick for trick in owned if trick.kind != "passive"))


def _custom_tricks(ctx: CyberContext) -> list[Choice]:
    return [Choice(own.name, own.name, own.text) for own in lookup.character(ctx).custom_tricks]


def usable_tricks(ctx: CyberContext) -> Iterable[Choice]:
    return [*attack_tricks(ctx), *_custom_tricks(ctx)]


def owned_tricks(ctx: CyberContext) -> Iterable[Choice]:
    return [*_described(ctx, (TRICKS[own.slug] for own in lookup.character(ctx).tricks)), *_custom_tricks(ctx)]


def trick_choices(ctx: CyberContext) -> Iterable[str]:
    trick = naming.find_trick(ctx.world, ctx.request.options.get("trick", ""))
    kinds = buying.unchosen_types(ctx.world, lookup.character(ctx), trick).values()
    bases = [naming.name_of(ctx.world, TRICKS[slug]) for slug in trick.after if trick.lifts_limit]
    return [*bases, *(kind for some in kinds for kind in some)]
