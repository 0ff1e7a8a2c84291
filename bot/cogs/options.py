"""How commands declare their options: one description and one autocomplete for each, shared where they recur."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from discord import AppCommandOptionType, app_commands

from bot.commands.common import suggestions
from bot.commands.common.suggestions import by_game
from bot.commands.cybercore import suggestions as cybercore
from bot.commands.d6 import suggestions as d6
from bot.discord_io import Interaction
from bot.discord_io.completion import Completer, complete, one, several

AnyCommand = TypeVar("AnyCommand", bound=app_commands.Command[Any, ..., Any])


class Option(NamedTuple):
    description: str
    complete: Completer | None = None


USUAL: dict[str, Option | str] = {
    "character": Option("Another of your characters; a GM may name anyone", one(suggestions.actors)),
    "dice": "Faces rolled on a real table, such as 61 3 4",
    "force": "GM: go ahead although the rules say no",
    # Attacks
    "target": Option("Who to attack; your last target by default", several(suggestions.targets)),
    "weapon": Option(
        "One of your weapons; the equipped one by default",
        one(by_game(cybercore=cybercore.held_weapons, d6=d6.weapons)),
    ),
    "tl": "The TL to reach, for a target that Trusty does not track",
    "range": "The range band; short by default",
    "cover": "The target has half cover against this attack",
    "boon": "Steps of Boon",
    "bane": "Steps of Bane",
    "boost": "Boosts, each worth +5",
    "edge": "Roll two d100 and keep the higher or the lower",
    "trick": Option("Tricks to use with this attack, with commas", several(by_game(cybercore=cybercore.attack_tricks))),
    # Checks
    "skill": Option("The skill, such as Dodge or Knowledge: History", one(by_game(d6=d6.skills))),
    "plus": Option("A second skill to combine with it", one(by_game(d6=d6.second_skills))),
    "difficulty": "The successes needed",
    "task": Option("A task that the book names for this skill", one(by_game(d6=d6.tasks))),
    "modifier": Option("A circumstance that the book names for this skill", one(by_game(d6=d6.modifiers))),
    "specialization": Option("One of your specializations that applies", one(by_game(d6=d6.specializations))),
    "bonus": "Dice to add or take away, such as +2 or -1D",
    "against": Option("Opponents or observers, with commas", several(suggestions.targets)),
    "against_skill": Option("The skill that they use; the usual one by default", one(by_game(d6=d6.any_skills))),
    # Sheets
    "hits": "Cybercore: maximum HITS",
    "dr": "Cybercore: DR",
    "grit": "Cybercore: maximum Grit",
}


TEXT_LENGTH, LIST_LENGTH = 250, 4000
LENGTHS = {"skills": 6000, "say": 1000, "text": 1000, "dice": 2000, "damage_type": 300}


def _callback(name: str) -> Any:
    async def suggest(interaction: Interaction, _: str) -> list[app_commands.Choice[str]]:
        return await complete(interaction, name)

    return suggest


def options(**own: Option | str) -> Callable[[AnyCommand], AnyCommand]:
    """Describe every option of a command. One that is not given here has its usual meaning."""

    def declare(command: AnyCommand) -> AnyCommand:
        given = {parameter.name: own.get(parameter.name) or USUAL[parameter.name] for parameter in command.parameters}
        full = {name: Option(option) if isinstance(option, str) else option for name, option in given.items()}
        app_commands.describe(**{name: option.description for name, option in full.items()})(command)
        command.extras["completers"] = {name: option.complete for name, option in full.items() if option.complete}
        for name in command.extras["completers"]:
            command.autocomplete(name)(_callback(name))
        for name, option in full.items():
            if command._params[name].type is AppCommandOptionType.string and not command._params[name].choices:
                listed = option.complete and option.complete.several
                command._params[name].max_value = LENGTHS.get(name, LIST_LENGTH if listed else TEXT_LENGTH)
        return command

    return declare
