"""Tricks by the names that a campaign gives them."""

from rules import names
from rules.cybercore.fighters import Character
from rules.cybercore.tricks.state import CustomTrick
from rules.cybercore.tricks.table import RETIRED, TRICKS, Trick
from rules.cybercore.world import Cybercore
from rules.refusal import Refusal, Remedy


def name_of(world: Cybercore, trick: Trick) -> str:
    return world.settings.trick_names.get(trick.slug, trick.name)


def current_names(world: Cybercore) -> dict[str, str]:
    return {slug: name_of(world, trick) for slug, trick in TRICKS.items()}


def find_trick(world: Cybercore, typed: str) -> Trick:
    """By its present name or, failing that, by the one that it had before a GM renamed it."""
    known = current_names(world)
    if not names.candidates(typed, known):
        original = {slug: trick.name for slug, trick in TRICKS.items()}
        known = original if names.candidates(typed, original) else known
        for retired in names.matching(typed, RETIRED):
            raise Refusal(RETIRED[retired], Remedy("use", "tuning"))
    return TRICKS[names.find(typed, known, "trick", Remedy("list", "tricks"))]


def find_own(world: Cybercore, character: Character, typed: str) -> Trick | CustomTrick:
    """Like `find_trick`, with the character's custom tricks too."""
    custom = {str(own.id): own for own in character.custom_tricks}
    known = current_names(world) | {key: own.name for key, own in custom.items()}
    if custom.keys() & names.candidates(typed, known):
        return custom[names.find(typed, known, "trick")]
    return find_trick(world, typed)


def rename(world: Cybercore, trick: Trick, typed: str) -> str:
    name = names.clean(typed)
    if set(names.exact(name, current_names(world))) - {trick.slug}:
        raise Refusal(f"Another trick is called {name}. Pick another name.")
    if "," in name:
        raise Refusal("A trick's name cannot hold a comma, since commas separate tricks. Pick another name.")
    world.settings.trick_names[trick.slug] = name
    return name
