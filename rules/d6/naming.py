"""From what someone typed to a skill, and a GM's own skills."""

import re

from rules import limits, names
from rules.d6.fighters import Fighter
from rules.d6.house import OWN_SKILLS, OwnSkill
from rules.d6.skills import WEAPONS, Named, Skill
from rules.d6.world import D6
from rules.refusal import Refusal, Remedy
from rules.wording import series

_WITH_FIELD = re.compile(r"(?P<family>[^:(]+)(?::(?P<field>.*)|\((?P<bracketed>.*)\)\s*)")


def find_skill(world: D6, typed: str, who: Fighter | None = None, *, learning: bool = False) -> Named:
    """`who`'s own skills are tried first. When `learning`, all skills count alike, and a family needs its field."""
    book, own = world.book, who.known_skills if who else []
    if match := _WITH_FIELD.fullmatch(names.plain(typed)):
        family = book.skills[names.pick(match["family"], book.families, "family of skills")]
        return _with_field(family, (match["field"] or match["bracketed"] or "").strip(), own, learning=learning)
    if not (name := book.by_spelling.get(names.key(typed))):
        among = own if not learning and names.matching(typed, own) else [*own, *book.names]
        name = names.pick(typed, among, "skill", Remedy("add", "field"))
    found = world.named(name)
    return _with_field(found.skill, "", own, learning=learning) if found.skill.family and not found.field else found


def _with_field(family: Skill, typed: str, own: list[str], *, learning: bool) -> Named:
    mine = [name.partition(": ")[2] for name in own if name.startswith(f"{family.name}: ")]
    if not typed:
        if mine or learning:
            examples = series((f"{family.name}: {field}" for field in mine or family.fields[:3] or ["…"]), "or")
            raise Refusal(f"{family.name} is a family of skills. Name a field, such as {examples}.")
        return Named(family)  # whichever field is meant, it is untrained
    known = list(dict.fromkeys([*mine, *family.fields]))
    insisted, typed = typed.startswith('"'), typed.strip('" ')
    for field in known:
        if _spelling(field) == _spelling(typed):
            return Named(family, field)
    if not insisted:
        # A style carries rules, so for Weapons part of one's name means that style.
        meant = known if family.name == WEAPONS else mine
        if names.matching(typed, meant):
            return Named(family, names.pick(typed, meant, "field"))
        if close := names.near_misses(typed, known):
            new = f'{family.name}: "{typed[: limits.NAME_LENGTH]}"'
            raise Refusal(f"Did you mean {series(close, 'or')}? For a new field, put it in quotes: {new}.")
    field = names.clean(typed)
    return Named(family, field[0].upper() + field[1:] if field.islower() and len(field[0].upper()) == 1 else field)


def _spelling(field: str) -> str:
    return names.key(field.replace("&", "and")).replace("-", "")


def add_skill(world: D6, typed: str, *, trained: bool, family: bool) -> OwnSkill:
    name = names.clean(typed)
    if re.search(r"[:(),]", names.plain(name)):
        raise Refusal("A skill's name has no colon, comma or bracket. A field, such as Craft: Glass, needs no adding.")
    taken = [spelling for skill in world.skills.values() for spelling in (skill.name, *skill.aliases)]
    if names.same_as(name, taken):
        raise Refusal(f"There is already a skill called {name}.", "Pick another name.")
    OWN_SKILLS.check(len(world.settings.own_skills) + 1)
    world.settings.own_skills.append(skill := OwnSkill(name=name, trained=trained, family=family))
    return skill
