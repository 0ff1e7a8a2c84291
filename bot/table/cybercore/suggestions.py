"""Autocomplete for Cybercore's options."""

from collections.abc import Iterable

from bot.table import lookup
from bot.table.cybercore import CyberAct, weapon_lookup
from bot.table.results import Choice
from rules.cybercore.tables import CORES, SKILLS
from rules.cybercore.tricks import buying, naming
from rules.cybercore.tricks.table import TRICKS, Trick
from rules.cybercore.weapon import FLAGS, MEASURABLE


def cores(act: CyberAct) -> Iterable[str]:
    return CORES


def skills(act: CyberAct) -> Iterable[str]:
    return SKILLS


def properties(act: CyberAct) -> Iterable[str]:
    return FLAGS + MEASURABLE


def held_weapons(act: CyberAct) -> Iterable[Choice]:
    character = lookup.character(act)
    return [
        Choice(weapon.name, weapon.name, f"familiarity {character.familiarity_with(weapon.id)}")
        for weapon in act.world.held(character)
    ]


def loose_weapons(act: CyberAct) -> Iterable[str]:
    return weapon_lookup.labels(weapon_lookup.loose(act), lookup.character(act)).values()


def deletable_weapons(act: CyberAct) -> Iterable[str]:
    character = lookup.character(act)
    return weapon_lookup.labels(weapon_lookup.deletable(act, character), character).values()


def known_weapons(act: CyberAct) -> Iterable[str]:
    character = lookup.character(act, act.request.options.get("who"))
    return weapon_lookup.labels(act.world.known_weapons(character), character).values()


def tunable_weapons(act: CyberAct) -> Iterable[str]:
    return [weapon.name for weapon in weapon_lookup.to_tune(act)[1]]


def tunable_properties(act: CyberAct) -> Iterable[str]:
    owner, carried = weapon_lookup.to_tune(act)
    typed = act.request.options.get("weapon")
    among = [weapon_lookup.find(typed, carried, owner)] if typed else carried
    return [own.name for weapon in among for own in weapon.properties if own.name in MEASURABLE and not own.tuned]


def _described(act: CyberAct, tricks: Iterable[Trick]) -> list[Choice]:
    return [Choice(name := naming.name_of(act.world, trick), name, trick.book) for trick in tricks]


def all_tricks(act: CyberAct) -> Iterable[Choice]:
    return _described(act, TRICKS.values())


def tricks_to_buy(act: CyberAct) -> Iterable[Choice]:
    """Those that can be bought now come first."""
    character = lookup.character(act)
    unowned = [trick for trick in TRICKS.values() if buying.can_buy_more(character, trick)]
    return _described(act, sorted(unowned, key=lambda trick: len(buying.lacks(act.world, character, trick))))


def attack_tricks(act: CyberAct) -> Iterable[Choice]:
    owned = (TRICKS[own.slug] for own in lookup.character(act).tricks)
    return _described(act, (trick for trick in owned if trick.kind != "passive"))


def _custom_tricks(act: CyberAct) -> list[Choice]:
    return [Choice(own.name, own.name, own.text) for own in lookup.character(act).custom_tricks]


def usable_tricks(act: CyberAct) -> Iterable[Choice]:
    return [*attack_tricks(act), *_custom_tricks(act)]


def owned_tricks(act: CyberAct) -> Iterable[Choice]:
    return [*_described(act, (TRICKS[own.slug] for own in lookup.character(act).tricks)), *_custom_tricks(act)]


def trick_choices(act: CyberAct) -> Iterable[str]:
    trick = naming.find_trick(act.world, act.request.options.get("trick", ""))
    kinds = buying.unchosen_types(act.world, lookup.character(act), trick).values()
    bases = [naming.name_of(act.world, TRICKS[slug]) for slug in trick.after if trick.lifts_limit]
    return [*bases, *(kind for some in kinds for kind in some)]
