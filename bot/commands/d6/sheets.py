"""D6 characters and NPCs as rows of text."""

from bot.engine.messages import Row, Section
from rules.d6 import D6, Character, Npc, code
from rules.d6.attacking import RESISTANCE_CAP
from rules.d6.fighters import Weapon
from rules.wording import count, series


def purse(character: Character) -> str:
    return f"{count(character.pips, 'starting pip')} and {character.cp} CP" if character.pips else f"{character.cp} CP"


def headline(character: Character) -> str:
    best = sorted(character.skills, key=character.level, reverse=True)[:3]
    return ", ".join(f"{skill} {code(character.level(skill))}" for skill in best) or f"{purse(character)} to spend"


def defense(who: Character | Npc) -> str:
    return " + ".join(filter(None, [who.defense, who.defense_plus]))


def defenses(who: Character | Npc) -> str:
    resistance = who.level("Fortitude") + who.armor
    capped = ", at the cap" if resistance > RESISTANCE_CAP else ""
    resists = code(min(resistance, RESISTANCE_CAP))
    return f"Defense: {defense(who)} · armor {code(who.armor)} · resists with {resists}{capped}"


def npc_numbers(npc: Npc) -> str:
    others = series((f"{skill} {code(level)}" for skill, level in npc.skills.items() if skill != npc.attack), most=6)
    attack = f"{npc.attack} {code(npc.level(npc.attack))} for {code(npc.damage)}"
    return " · ".join(filter(None, [npc.vitals, attack, f"armor {code(npc.armor)}", others]))


def weapon_row(character: Character, weapon: Weapon) -> Row:
    parts = [f"{weapon.skill} {code(character.level(weapon.skill))}", f"damage {code(weapon.damage)}"]
    if weapon.specialization:
        owned = character.specialization(weapon.skill, weapon.specialization)
        applies = "+1D" if owned else "not yet bought with /d6 specialize"
        parts.append(f"{weapon.specialization} ({applies})")
    return Row(weapon.name + " (equipped)" * (character.equipped == weapon.id), " · ".join(parts))


def sheet(world: D6, who: Character | Npc) -> list[Section]:
    skills = []
    for skill in sorted(who.known_skills):
        notes = [f"{own.name} +1D" for own in who.specializations if own.skill == skill]
        notes += ["native"] * (isinstance(who, Character) and who.native == skill)
        skills.append(Row(skill, code(who.level(skill)) + (f" ({', '.join(notes)})" if notes else "")))
    if isinstance(who, Npc):
        return [Section("", [npc_numbers(who), defenses(who)]), Section("Skills", skills)]
    return [
        Section("", [f"Health: {who.vitals} · {purse(who)} to spend", defenses(who)]),
        Section("Skills", [*skills, "Every other skill is at 1D. /d6 raise improves one."]),
        Section("Weapons", [weapon_row(who, weapon) for weapon in who.weapons]),
    ]
