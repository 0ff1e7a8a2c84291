"""What a trick's row demands of whoever uses it, and the count of its once-per limit."""

from collections.abc import Iterator

from rules.cybercore.bounds import Band
from rules.cybercore.fighters import Character
from rules.cybercore.shot import Strike
from rules.cybercore.tricks.naming import name_of
from rules.cybercore.tricks.state import Opening
from rules.cybercore.tricks.table import TRICKS, Trick
from rules.cybercore.weapon import Weapon
from rules.cybercore.world import Cybercore
from rules.refusal import Refusal, Remedy
from rules.turns import Expiry, Fight
from rules.wording import series


def weapon_need(trick: Trick) -> str | None:
    if trick.properties:
        return f"a weapon with {series(trick.properties, 'or')}"
    if trick.familiarity:
        return f"a weapon at {trick.familiarity} or more familiarity"
    return "a ranged weapon" if trick.ranged else None


def suits(trick: Trick, character: Character, weapon: Weapon) -> bool:
    return (
        (not trick.properties or any(map(weapon.has, trick.properties)))
        and not (trick.ranged and weapon.melee and not weapon.melee_grip)
        and character.familiarity_with(weapon.id) >= trick.familiarity
    )


def _period(trick: Trick, fight: Fight) -> str:
    """A name for the turn, round or encounter that is running, which no other shares."""
    return {"turn": f"turn {fight.turn}", "round": f"round {fight.round} of {fight.id}"}.get(
        trick.limit or "", f"fight {fight.id}"
    )


def is_spent(character: Character, trick: Trick, fight: Fight) -> bool:
    lifted = any(own.choice == trick.slug and TRICKS[own.slug].lifts_limit for own in character.tricks)
    return not lifted and character.spent.get(trick.slug) == _period(trick, fight)


def spend(character: Character, trick: Trick, fight: Fight | None) -> None:
    character.energy = max(character.energy - trick.energy, 0)
    if trick.limit and fight:
        character.spent[trick.slug] = _period(trick, fight)


def obstacle(world: Cybercore, character: Character, trick: Trick) -> Refusal | None:
    """Everything that keeps a character from using a trick just now, but for its trigger."""
    found = list(_problems(world, character, trick))
    return Refusal(" ".join(map(str, found)), found[0].remedy) if found else None


def _problems(world: Cybercore, character: Character, trick: Trick) -> Iterator[Refusal]:
    name, weapon, fight = name_of(world, trick), world.equipped(character), world.fight_of(character)
    if not character.owns(trick.slug):
        yield Refusal(f"{character.name} does not own {name}.", Remedy("buy", "trick"))
    if (need := weapon_need(trick)) and not (weapon and suits(trick, character, weapon)):
        yield Refusal(f"{name} needs {need} equipped.", Remedy("list", "weapons"))
    elif need and weapon and weapon.melee_grip and trick.kind != "passive":
        yield Refusal(f"{name} needs {weapon.name} in its ranged grip.", Remedy("choose", "grip"))
    if fight is None and (trick.fight or trick.limit):
        yield Refusal(f"{name} works only in a fight, and {character.name} is in none.")
    if fight and is_spent(character, trick, fight):
        yield Refusal(f"{name} works once per {trick.limit}, and {character.name} has used it.")
    if character.energy < trick.energy:
        yield Refusal(f"{name} costs {trick.energy} Energy, and {character.name} has {character.energy}.")


def is_ready(world: Cybercore, character: Character, trick: Trick) -> bool:
    """Whether it is worth offering."""
    if not character.owns(trick.slug) or character.down:
        return False
    weapon = world.equipped(character)
    armed = trick.kind != "attack" or (weapon is not None and not (weapon.spends_shots and not weapon.shots_left))
    return armed and not obstacle(world, character, trick)


def openings(world: Cybercore, character: Character, trick: Trick | None = None) -> list[Opening]:
    fight = world.fight_of(character)
    return [own for own in character.openings if own.is_open(fight) and (trick is None or own.trick == trick.slug)]


def open_for(
    world: Cybercore,
    character: Character,
    trick: Trick,
    strike: Strike,
    *,
    target: int | None = None,
    weapon: int | None = None,
    band: Band | None = None,
) -> None:
    """Give a character who is ready for it a chance to use a trick, for the rest of the striker's turn."""
    if (fight := world.fight_of(character)) and is_ready(world, character, trick):
        until = Expiry.this_turn(fight, strike.plan.attacker)
        opening = Opening(
            id=world.new_id(), trick=trick.slug, fight=fight.id, until=until, target=target, weapon=weapon, range=band
        )
        character.openings = [*openings(world, character), opening]
        strike.offers.append((character.id, opening))
