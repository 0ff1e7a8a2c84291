"""Cybercore characters and weapons as rows of text, and changes to their numbers."""

from functools import cache

from bot.cards import Message, Row, Section, card, card_line, notice
from bot.cards.layout import bar
from bot.cards.registry import details, headline, sheet
from bot.commands.cybercore import builds, health
from rules.cybercore import Character, Cybercore, Npc, Weapon, skills
from rules.cybercore.accuracy import TRAINED_SP, accuracy, is_trained, milestones, training
from rules.cybercore.plan import itemized, total
from rules.cybercore.tables import SKILLS, short
from rules.cybercore.tricks.state import Purchase
from rules.cybercore.weapon import NpcWeapon
from rules.wording import count, signed


@headline.register
def _headline(character: Character) -> str:
    return f"{character.core} Core, Rank {character.rank}"


def defences(who: Character | Npc) -> str:
    return f"TL {who.tl} · DR {who.dr} · {who.vitals}"


@headline.register
def _npc_numbers(npc: Npc) -> str:
    return f"{defences(npc)} · accuracy {signed(npc.accuracy)} · damage {npc.damage}"


def npc_weapon_text(npc: Npc, weapon: NpcWeapon) -> str:
    accuracy, hits = (
        npc.accuracy if weapon.accuracy is None else weapon.accuracy,
        npc.damage if weapon.hits is None else weapon.hits,
    )
    wild = count(weapon.wild_dice, "Wild Die", "Wild Dice") if weapon.wild_dice else ""
    parts = [
        f"accuracy {signed(accuracy)}",
        count(hits, "Hit"),
        wild,
        short(weapon.skill or ""),
        *map(str, weapon.properties),
    ]
    return f"{weapon.name or 'Its usual attack'}: {', '.join(filter(None, parts))}"


@details.register
def _details(npc: Npc, world: Cybercore, *, secrets: bool) -> list[str]:
    found = [npc_weapon_text(npc, weapon) for weapon in npc.weapons]
    if npc.tricks:
        found.append(f"Abilities: {', '.join(purchase_name(world, own) for own in npc.tricks)}")
        found.append(f"Energy {npc.energy}/{npc.max_energy}")
    return [*found, f"Notes: {npc.notes}"] if npc.notes and secrets else found


@sheet.register
def _sheet(who: Character | Npc, world: Cybercore) -> list[Section]:
    if isinstance(who, Npc):
        return [Section("", [headline(who), *details(who, world, secrets=not world.house.open_npcs)])]
    extras = {
        "Specialty": who.specialty,
        "Parts": who.parts,
        "Scrap": who.scrap,
        "Core tier": who.core_tier > 1 and who.core_tier,
    }
    numbers = [f"Training {signed(training(who))}", f"{who.sp} SP to spend"]
    numbers += [f"{name} {value}" for name, value in extras.items() if value]
    tricks = [*(purchase_name(world, own) for own in who.tricks), *(own.name for own in who.custom_tricks)]
    trained = [
        Row(short(skill), " · ".join(filter(None, [f"{points} of {who.caps.skill_cap} SP", world.house.tier(points)])))
        for skill, points in who.skills.items()
    ]
    return [
        Section("", [headline(who), defences(who), " · ".join(numbers)]),
        Section("Skills", [*trained, *(Row(skill, f"{points} SP") for skill, points in who.other_skills.items())]),
        Section("Tricks", [", ".join(tricks)] if tricks else []),
        Section(
            "Weapons",
            [weapon_row(who, weapon) for weapon in world.held(who)]
            or ["Only Unarmed, for 1 Hit. /weapon add gives a weapon."],
        ),
    ]


def purchase_name(world: Cybercore, purchase: Purchase) -> str:
    name = world.catalogue.name(purchase.slug)
    return f"{name} ({world.catalogue.name(purchase.choice)})" if purchase.choice else name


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


@cache
def familiarity_bar(tally: int, cap: int) -> str:
    return bar(tally, cap, milestones(cap).values())


@card
def _skill_changed(result: builds.SkillChanged) -> Message:
    who, now = result.character, skills.points(result.character, result.skill)
    marks = {"Trained": TRAINED_SP} | {str(tier): sp for tier, sp in result.house.tiers.items()}
    marks = marks if result.skill in SKILLS else {}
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
