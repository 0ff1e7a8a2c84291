"""What a character needs before they can have a trick, and the skill that it is bought through."""

from collections.abc import Iterable

from rules.cybercore.fighters import Character
from rules.cybercore.tables import short
from rules.cybercore.tricks import requirements
from rules.cybercore.tricks.naming import name_of
from rules.cybercore.tricks.state import Purchase
from rules.cybercore.tricks.table import TRICKS, Trick
from rules.cybercore.world import Cybercore
from rules.refusal import Refusal
from rules.wording import series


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
            raise Refusal(f"{name_of(world, trick)} needs {needed} SP in {own.skill}. Use /trick refund on it first.")
