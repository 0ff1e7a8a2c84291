"""Cybercore's entries in `/rules`."""

from collections.abc import Iterator

from bot.commands.game import OURS, Topics
from rules.cybercore import Cybercore, HouseRules
from rules.cybercore.tables import CORES, SKILLS, Core
from rules.cybercore.tricks.naming import name_of
from rules.cybercore.tricks.requirements import weapon_need
from rules.cybercore.tricks.table import RETIRED, TRICKS, Trick
from rules.cybercore.weapon import MEASURABLE
from rules.wording import series


def topics(world: Cybercore) -> Topics:
    found = _general(world.house)
    for trick in TRICKS.values():
        found[trick.name] = found[name_of(world, trick)] = list(_trick(world, trick))
    found |= {core.name: list(_core(core)) for core in CORES.values()}
    for skill in SKILLS.values():
        found[skill.name] = [f"The skill for {skill.covers}, of any size.", "Each SP is +1 accuracy.", *found["Tiers"]]
    return found | {
        name: [f"{pointer} See /weapon tune.", *found["Property Tuning"]] for name, pointer in RETIRED.items()
    }


def _trick(world: Cybercore, trick: Trick) -> Iterator[str | tuple[str, str]]:
    yield trick.book
    yield ("Costs", f"{trick.sp} SP; {trick.cost}")
    tier = trick.tier and f"the {trick.tier} tier ({world.house.tiers[trick.tier]} direct SP)"
    after = series((name_of(world, TRICKS[slug]) for slug in trick.after), "or")
    if needs := series(need for need in (tier, after, weapon_need(trick)) if need):
        yield ("Needs", needs)
    if ours := " ".join(
        filter(None, [trick.our_defaults(world.house), "" if trick.book_name else "The name is not the book's."])
    ):
        yield (OURS, ours)


def _core(core: Core) -> Iterator[str | tuple[str, str]]:
    top = core.training_cap + core.skill_cap + core.familiarity_cap + core.specialty_cap
    yield f"A Core whose accuracy tops out at +{top}."
    yield ("Training", f"+{core.per_rank} for each Rank, up to {core.training_cap}")
    yield ("Caps", f"skill {core.skill_cap}, familiarity {core.familiarity_cap}, specialty {core.specialty_cap}")
    if core.combat_window:
        yield "Only this Core has a Combat Window."
    yield (OURS, "Every number but the total." if core.name == "Medic" else "The specialty cap.")


def _general(house: HouseRules) -> Topics:
    stacking = (
        "each source rolls its own die" if house.boon_stacking == "separate" else "Banes cancel Boons step for step"
    )
    entries = {
        "Accuracy": ("Training + skill + familiarity + specialty, added to a d100.", "A total of the TL or more hits."),
        "Familiarity": (
            "A hit earns +1 with that one weapon, and a critical hit +2, up to the Core's cap. It is never lost.",
            "",
        ),
        "Untrained": ("Under 3 SP in the skill and under 10 familiarity: roll two d100 and keep the lower.", ""),
        "Tiers": (
            "Only SP spent directly on a skill counts towards its tier. Tactical takes 5.",
            f"Expert takes {house.expert_sp} here, and Mastery {house.mastery_sp}.",
        ),
        "Boons and Banes": (
            "One, two and three steps of Boon add a d4, d6 or d8. A Boost adds 5.",
            f"Then come d10 and d12, and the ladder starts again. Banes subtract the same dice, and here {stacking}.",
        ),
        "Critical hit": ("A natural 96 or more doubles the weapon's Hits.", "It always hits."),
        "Wild Dice": (
            "Each one that shows its maximum adds a Hit and rolls again.",
            f"They are d{house.wild_die_sides} here, and a critical hit does not double their Hits.",
        ),
        "Damage": (
            "Hits go through Grit, then DR, then HITS. Grit resets each round.",
            "Grit absorbs what it has left, DR comes off the rest, and 0 HITS is down.",
        ),
        "Range bands": (
            "Past standard range there is a Bane. Reach is short range.",
            f"It is Bane({house.long_range_bane}) here.",
        ),
        "Combat Window": (
            "A Combat Core's near miss opens it, and a confirmation roll against the TL lets them use it.",
            f"A near miss is by {house.near_miss} or less here, and the confirmation is d100 + accuracy.",
        ),
        "Property Tuning": (
            f"In a Lockdown, a Tier 2 engineer doubles a weapon's {series(MEASURABLE, 'or')}, for Parts and 1 Quality.",
            "It costs 1 Part or Scrap, works once for each property, and a Lockdown is any time without a fight.",
        ),
    }
    return {name: [book, (OURS, ours)] if ours else [book] for name, (book, ours) in entries.items()}
