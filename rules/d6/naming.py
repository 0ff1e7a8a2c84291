"""From what someone typed to a skill, and a GM's own skills."""

import re

from rules import names
from rules.d6.fighters import Fighter
from rules.d6.house import OWN_SKILLS, OwnSkill
from rules.d6.skills import Named, Skill
from rules.d6.world import D6
from rules.refusal import Refusal
from rules.wording import series

_WITH_FIELD = re.compile(r"(?P<family>[^:(]+)(?::(?P<field>.*)|\((?P<bracketed>.*)\)\s*)")
_HINT = "A family's skill is written like Knowledge: History, and a GM adds others with /d6 new-skill."


def all_names(world: D6) -> list[str]:
    """Every skill, with the book's fields of each family."""
    return [
        name for skill in world.skills.values() for name in (skill.name, *(f"{skill.name}: {f}" for f in skill.fields))
    ]


def find_skill(world: D6, typed: str, who: Fighter | None = None, *, learning: bool = False) -> Named:
    """`who`'s own skills are tried first. When `learning`, a field is taken as typed unless it is known exactly."""
    own = who.known_skills if who else []
    if match := _WITH_FIELD.fullmatch(names.plain(typed)):
        families = [name for name, skill in world.skills.items() if skill.family]
        family = world.skills[names.pick(match["family"], families, "family of skills")]
        return _with_field(family, (match["field"] or match["bracketed"] or "").strip(), own, learning=learning)
    known = {name: name for name in (*own, *all_names(world))}
    aliases = {alias: skill.name for skill in world.skills.values() for alias in skill.aliases}
    mine = {name: name for name in own}
    if alias := names.exact(typed, {name: name for name in aliases}):
        return world.named(aliases[alias[0]])
    among = mine if not learning and not names.exact(typed, known) and names.candidates(typed, mine) else known
    found = world.named(names.find(typed, among, "skill", _HINT))
    return _with_field(found.skill, "", own, learning=learning) if found.skill.family and not found.field else found


def _with_field(family: Skill, typed: str, own: list[str], *, learning: bool) -> Named:
    mine = [name.partition(": ")[2] for name in own if name.startswith(f"{family.name}: ")]
    if not typed:
        if mine or learning:
            examples = series((f"{family.name}: {field}" for field in mine or family.fields[:3] or ["…"]), "or")
            raise Refusal(f"{family.name} is a family of skills. Name a field, such as {examples}.")
        return Named(family)  # whichever field is meant, it is untrained
    for field in (*mine, *family.fields):
        if names.key(field).replace("-", "") == names.key(typed).replace("-", ""):
            return Named(family, field)
    if not learning and names.candidates(typed, dict(enumerate(mine))):
        return Named(family, names.pick(typed, mine, "field"))
    field = names.clean(typed)
    return Named(family, field[0].upper() + field[1:] if field.islower() and len(field[0].upper()) == 1 else field)


def add_skill(world: D6, typed: str, *, trained: bool, family: bool) -> OwnSkill:
    name = names.clean(typed)
    if re.search(r"[:(),]", names.plain(name)):
        raise Refusal("A skill's name has no colon, comma or bracket. A field, such as Craft: Glass, needs no adding.")
    taken = [spelling for skill in world.skills.values() for spelling in (skill.name, *skill.aliases)]
    if names.exact(name, dict(enumerate(taken))):
        raise Refusal(f"There is already a skill called {name}.")
    OWN_SKILLS.check(len(world.settings.own_skills) + 1)
    world.settings.own_skills.append(skill := OwnSkill(name=name, trained=trained, family=family))
    return skill
