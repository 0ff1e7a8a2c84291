"""Cybercore characters and weapons as rows of text, and changes to their numbers."""

from bot.cards import Message, Row, Section, card, card_line, notice
from bot.cards.layout import bar
from bot.cards.registry import headline, sheet
from bot.commands.cybercore import builds, health
from rules.cybercore import Character, Cybercore, Npc, Weapon
from rules.cybercore.accuracy import TRAINED_SP, accuracy, is_trained, milestones, training
from rules.cybercore.plan import itemized, total
from rules.cybercore.tables import short
from rules.cybercore.tricks.naming import name_of
from rules.cybercore.tricks.state import Purchase
from rules.cybercore.tricks.table import TRICKS
from rules.wording import count, signed


@headline.register
def _headline(character: Character) -> str:
    return f"{character.core} Core, Rank {character.rank}"


def defences(who: Character | Npc) -> str:
    return f"TL {who.tl} · DR {who.dr} · {who.vitals}"


@headline.register
def _npc_numbers(npc: Npc) -> str:
    return f"{defences(npc)} · accuracy {signed(npc.accuracy)} · damage {npc.damage}"


@sheet.register
def _sheet(who: Character | Npc, world: Cybercore) -> list[Section]:
    if isinstance(who, Npc):
        return [Section("", [headline(who)])]
    extras = {
        "Specialty": who.specialty,
        "Parts": who.parts,
        "Scrap": who.scrap,
        "Core tier": who.core_tier > 1 and who.core_tier,
    }
    numbers = [f"Training {signed(training(who))}", f"{who.sp} SP to spend"]
    numbers += [f"{name} {value}" for name, value in extras.items() if value]
    tricks = [*(purchase_name(world, own) for own in who.tricks), *(own.name for own in who.custom_tricks)]
    skills = [
        Row(short(skill), " · ".join(filter(None, [f"{points} of {who.caps.skill_cap} SP", world.house.tier(points)])))
        for skill, points in who.skills.items()
    ]
    return [
        Section("", [headline(who), defences(who), " · ".join(numbers)]),
        Section("Skills", skills),
        Section("Tricks", [", ".join(tricks)] if tricks else []),
        Section("Weapons", [weapon_row(who, weapon) for weapon in world.held(who)] or ["None yet: use /weapon add."]),
    ]


def purchase_name(world: Cybercore, purchase: Purchase) -> str:
    name = name_of(world, TRICKS[purchase.slug])
    return f"{name} ({name_of(world, TRICKS[purchase.choice])})" if purchase.choice else name


def describe(weapon: Weapon) -> str:
    parts = [short(weapon.skill_in_use), count(weapon.hits, "Hit"), "/".join(weapon.damage_types), weapon.size or ""]
    if weapon.wild_dice:
        parts.append(count(weapon.wild_dice, "Wild Die", "Wild Dice"))
    if weapon.shots is not None:
        parts.append(f"{weapon.shots_left}/{weapon.shots} shots")
    parts += ["single fire"] * weapon.single_fire + ["melee grip"] * weapon.melee_grip
    parts += [f"up to {weapon.farthest} range", f"Quality {weapon.quality}", *map(str, weapon.properties)]
    return " · ".join(filter(None, parts))


def weapon_row(character: Character, weapon: Weapon) -> Row:
    layers = accuracy(character, weapon)
    untrained = "" if is_trained(character, weapon) else ", untrained"
    label = f"{weapon.name} (equipped)" if character.equipped == weapon.id else weapon.name
    return Row(label, f"accuracy {signed(total(layers))} ({itemized(layers)}){untrained} · {describe(weapon)}")


def familiarity_bar(tally: int, cap: int) -> str:
    return bar(tally, cap, milestones(cap).values())


@card
def _skill_changed(result: builds.SkillChanged) -> Message:
    who, now = result.character, result.character.skills.get(result.skill, 0)
    marks = {"Trained": TRAINED_SP} | {str(tier): sp for tier, sp in result.house.tiers.items()}
    reached = [f"Reached: {name} ({sp} SP)." for name, sp in marks.items() if now - result.change < sp <= now]
    ahead = [f"Next: {name} at {sp} SP." for name, sp in marks.items() if now < sp <= who.caps.skill_cap]
    return notice(
        f"{who.name}'s {result.skill}: {now - result.change} → {now}, with {who.sp} SP left.", reached + ahead[:1]
    )


@card
def _hurt(result: health.Hurt) -> Message:
    line = f"{result.who} takes {count(result.amount, 'Hit')} and is {result.health}."
    return notice(line, [str(result.damage)] if result.damage else [])


card_line(health.Rested, lambda r: "The party rests. HITS, Energy and ammunition are full.")
