"""Autocomplete for the D6 game's options."""

from collections.abc import Iterable
from contextlib import suppress

from bot.table import lookup
from bot.table.d6 import D6Act, gear
from bot.table.results import Choice
from rules import Refusal
from rules.d6 import Character, Npc, code, find_skill
from rules.d6.combining import GUARDED
from rules.d6.skills import LANGUAGE, STYLES, WEAPONS, Named
from rules.d6.support import TREATING_SKILLS

_IMPLIED_SKILL = {
    "d6 resist": "Fortitude",
    "d6 command": "Command",
    "d6 demoralize": "Intimidate",
    "d6 treat": "Treat Injury",
    "d6 defense": "Dodge",
}


def _actor(act: D6Act) -> Character | Npc | None:
    with suppress(Refusal):
        return lookup.actor(act)
    return None


def _first(act: D6Act) -> Named:
    """The skill that has been filled in so far, or that the command implies."""
    who = _actor(act)
    typed = act.request.options.get("skill") or _IMPLIED_SKILL.get(act.request.command)
    return find_skill(act.world, typed or (who and who.wielding) or "", who)


def any_skills(act: D6Act) -> list[str]:
    return act.world.book.names


def own_skills(act: D6Act) -> list[Choice]:
    who = _actor(act)
    return (
        [Choice(name, name, code(who.level(name))) for name in sorted(who.known_skills, key=who.level, reverse=True)]
        if who
        else []
    )


def skills(act: D6Act) -> list[Choice]:
    """The character's own, best first, and then the rest."""
    own = {choice.value: choice for choice in own_skills(act)}
    return [*own.values(), *(Choice(name, name) for name in any_skills(act) if name not in own)]


def second_skills(act: D6Act) -> Iterable[Choice]:
    """The book's synergies come first."""
    try:
        first = _first(act)
    except Refusal:
        return skills(act)
    helpers = first.skill.helped_by
    others = [choice for choice in skills(act) if choice.value != first.name]
    helpful = [c for c in others if c.value in helpers or (c.note and c.value.partition(": ")[0] in helpers)]
    set_apart = set(helpful)
    marked = [choice._replace(note=f"{choice.note} synergy".strip()) for choice in helpful]
    return [*marked, *(choice for choice in others if choice not in set_apart)]


def attack_skills(act: D6Act) -> Iterable[Choice]:
    return [choice for choice in skills(act) if (named := act.world.named(choice.value)).attacks and named.field]


def defense_skills(act: D6Act) -> Iterable[str]:
    return [*GUARDED, *(f"{WEAPONS}: {name}" for name, style in STYLES.items() if style.defense is not None)]


def treating_skills(act: D6Act) -> Iterable[str]:
    return TREATING_SKILLS


def languages(act: D6Act) -> Iterable[str]:
    spoken = (act.world.named(skill) for character in act.world.characters.values() for skill in character.skills)
    return [skill.field or "" for skill in spoken if skill.skill.name == LANGUAGE]


def tasks(act: D6Act) -> Iterable[Choice]:
    found = _first(act).skill.tasks
    return [
        Choice(task.name, task.name, "" if task.difficulty is None else f"Difficulty {task.difficulty}")
        for task in found
    ]


def modifiers(act: D6Act) -> Iterable[str]:
    return [modifier.name for modifier in _first(act).skill.modifiers]


def specializations(act: D6Act) -> Iterable[Choice]:
    return [Choice(own.name, own.name, own.skill) for own in lookup.actor(act).specializations]


def weapons(act: D6Act) -> Iterable[str]:
    return [weapon.name for weapon in lookup.character(act).weapons]


def weapons_or_none(act: D6Act) -> Iterable[str]:
    return [*weapons(act), gear.NO_WEAPON]
