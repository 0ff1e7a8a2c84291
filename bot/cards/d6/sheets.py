"""D6 characters and NPCs as rows of text, and changes to their sheets."""

from bot.cards import Message, Row, Section, card, card_line, notice
from bot.cards.registry import headline, sheet
from bot.commands.d6 import actions, builds
from rules.d6 import D6, Character, Npc, code
from rules.d6.attacking import RESISTANCE_CAP
from rules.d6.fighters import Weapon
from rules.wording import count, series


def purse(character: Character) -> str:
    return f"{count(character.pips, 'starting pip')} and {character.cp} CP" if character.pips else f"{character.cp} CP"


@headline.register
def _headline(character: Character) -> str:
    best = sorted(character.skills, key=character.level, reverse=True)[:3]
    return ", ".join(f"{skill} {code(character.level(skill))}" for skill in best) or f"{purse(character)} to spend"


def defense(who: Character | Npc) -> str:
    return " + ".join(filter(None, [who.defense, who.defense_plus]))


def defenses(who: Character | Npc) -> str:
    resistance = who.level("Fortitude") + who.armor
    capped = ", at the cap" if resistance > RESISTANCE_CAP else ""
    resists = code(min(resistance, RESISTANCE_CAP))
    return f"Defense: {defense(who)} · armor {code(who.armor)} · resists with {resists}{capped}"


@headline.register
def _npc_numbers(npc: Npc) -> str:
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


@sheet.register
def _sheet(who: Character | Npc, world: D6) -> list[Section]:
    skills = []
    for skill in sorted(who.known_skills):
        notes = [f"{own.name} +1D" for own in who.specializations if own.skill == skill]
        notes += ["native"] * (isinstance(who, Character) and who.native == skill)
        skills.append(Row(skill, code(who.level(skill)) + (f" ({', '.join(notes)})" if notes else "")))
    if isinstance(who, Npc):
        return [Section("", [headline(who), defenses(who)]), Section("Skills", skills)]
    return [
        Section("", [f"Health: {who.vitals} · {purse(who)} to spend", defenses(who)]),
        Section("Skills", [*skills, "Every other skill is at 1D. /d6 raise improves one."]),
        Section("Weapons", [weapon_row(who, weapon) for weapon in who.weapons]),
    ]


def _spent(character: Character, what: str) -> Message:
    return notice(f"{character.name}{what}. Left: {purse(character)}.")


@card
def _pips_changed(result: builds.PipsChanged) -> Message:
    now = result.character.level(result.skill)
    price = f"for {result.price}" if now > result.was else f"which gives back {result.price}"
    return _spent(result.character, f"'s {result.skill}: {code(result.was)} → {code(now)}, {price}")


@card
def _specialized(result: builds.Specialized) -> Message:
    own = result.specialization
    if result.refunded:
        return _spent(result.character, f" gives up {own.name}, and gets back {result.price}")
    return _spent(result.character, f" specializes {own.skill} in {own.name}, for {result.price}")


@card
def _finished(result: builds.CreationFinished) -> Message:
    return _spent(
        result.character, f" gives up {count(result.pips_given_up, 'starting pip')}, and buys with CP from now on"
    )


@card
def _native(result: builds.NativeSet) -> Message:
    who, skill = result.character, result.character.native or ""
    return notice(f"{who.name}'s native language is {skill.partition(': ')[2]}, at {code(who.level(skill))}.")


@card
def _skill_added(result: builds.SkillAdded) -> Message:
    skill = result.skill
    return notice(
        f"{skill.name} is now a {'TRAINED ' * skill.trained}{'family of skills' if skill.family else 'skill'}."
    )


@card
def _weapon_changed(result: builds.WeaponChanged) -> Message:
    who, weapon = result.character, result.weapon
    if weapon is None:
        return notice(f"{who.name} goes unarmed.")
    verb = {"added": "now carries", "equipped": "equips", "dropped": "no longer has"}[result.how]
    return notice(f"{who.name} {verb} {weapon.name}.", [weapon_row(who, weapon)] * (result.how == "added"))


@card
def _armor_set(result: builds.ArmorSet) -> Message:
    return notice(f"{result.character.name}'s armor is {code(result.character.armor)}.", [defenses(result.character)])


card_line(builds.DefenseSet, lambda r: f"{r.who.name} defends with {defense(r.who)}.")
card_line(actions.Rested, lambda r: "The party rests. The wounds of the living are healed.")
