"""`/weapon` and `/familiarity`."""

from collections.abc import Iterable

from bot.table import bulk, lookup
from bot.table.cybercore import CyberAct, sheets
from bot.table.results import Listing, Notice, Row, Section
from bot.table.spreadsheets import Sheet
from rules import Refusal, names
from rules.conduct import Conduct
from rules.cybercore import Character, Weapon, WeaponForm, armory, handling, tuning
from rules.cybercore.accuracy import TRAINED_FAMILIARITY, TRAINED_SP, is_trained
from rules.model import parse
from rules.wording import count, series


def labels(weapons: Iterable[Weapon], viewer: Character) -> dict[int, str]:
    """Names, with a number on a namesake that the viewer does not hold."""
    weapons = sorted(weapons, key=lambda weapon: (weapon.holder != viewer.id, -viewer.familiarity.get(weapon.id, 0)))
    seen: set[str] = set()
    labelled = {}
    for weapon in weapons:
        labelled[weapon.id] = f"{weapon.name} #{weapon.id}" if names.key(weapon.name) in seen else weapon.name
        seen.add(names.key(weapon.name))
    return labelled


def find(typed: str, among: list[Weapon], viewer: Character) -> Weapon:
    found = names.find(typed, labels(among, viewer), f"weapon for {viewer.name}", "See /weapon list.")
    return next(weapon for weapon in among if weapon.id == found)


def held(act: CyberAct, typed: str | None) -> tuple[Character, Weapon]:
    """The character, and the weapon that they named or else have equipped."""
    character = lookup.character(act)
    if typed is None:
        return character, armory.ready(act.world, character)
    return character, find(typed, act.world.held(character), character)


def loose(act: CyberAct) -> list[Weapon]:
    return [weapon for weapon in act.world.weapons.values() if weapon.holder is None]


def _announce(act: CyberAct, line: str, character: Character, weapon: Weapon) -> None:
    rows: list[Row | str] = [sheets.weapon_row(character, weapon)]
    if not is_trained(character, weapon):
        rows.append(f"Untrained: Disadvantage until {TRAINED_SP} SP in the skill or {TRAINED_FAMILIARITY} familiarity.")
    act.announce(Notice(line, rows))


def add(act: CyberAct) -> None:
    character = lookup.character(act)
    weapon = armory.add_weapon(act.world, character, act.form(WeaponForm))
    _announce(act, f"{character.name} now carries {weapon.name}.", character, weapon)


def columns(act: CyberAct) -> list[str]:
    return list(WeaponForm.model_fields)


def add_sheet(act: CyberAct, sheet: Sheet) -> None:
    character = lookup.character(act)
    added = bulk.each_row(sheet, lambda row: armory.add_weapon(act.world, character, parse(WeaponForm, row)))
    rows: list[Row | str] = [*sheet.remarks, *(sheets.weapon_row(character, weapon) for weapon in added)]
    act.announce(Notice(f"{character.name} now carries {series(weapon.name for weapon in added)}.", rows))


def edit(act: CyberAct, typed: str) -> None:
    character, weapon = held(act, typed)
    form = act.form(WeaponForm, "weapon")
    if not form.given():
        raise Refusal(f"Give at least one thing to change about {weapon.name}.")
    old_name = weapon.name
    armory.edit_weapon(act.world, character, weapon, form)
    _announce(act, f"{character.name}'s {old_name} is edited: {', '.join(form.given())}.", character, weapon)


def equip(act: CyberAct, typed: str) -> None:
    character, weapon = held(act, typed)
    armory.ready(act.world, character, weapon.id)
    _announce(act, f"{character.name} equips {weapon.name}.", character, weapon)


def drop(act: CyberAct, typed: str) -> None:
    character, weapon = held(act, typed)
    armory.drop(character, weapon)
    act.announce(Notice(f"{character.name} drops {weapon.name}. /weapon take picks it up, familiarity and all."))


def take(act: CyberAct, typed: str) -> None:
    character = lookup.character(act)
    if not (on_the_ground := loose(act)):
        raise Refusal("No weapon has been dropped. Its holder can use /weapon drop or /weapon give.")
    weapon = find(typed, on_the_ground, character)
    armory.take(act.world, character, weapon)
    _announce(act, f"{character.name} takes {weapon.name}.", character, weapon)


def give(act: CyberAct, typed: str, to: str) -> None:
    giver, weapon = held(act, typed)
    receiver = lookup.any_character(act, to)
    if receiver is giver:
        raise Refusal(f"{giver.name} already holds {weapon.name}. Name someone else.")
    armory.drop(giver, weapon)
    armory.take(act.world, receiver, weapon)
    _announce(act, f"{giver.name} gives {weapon.name} to {receiver.name}.", receiver, weapon)


def deletable(act: CyberAct, character: Character) -> list[Weapon]:
    return act.world.held(character) + [w for w in loose(act) if act.is_gm or w.id in character.familiarity]


def delete(act: CyberAct, typed: str) -> None:
    character = lookup.character(act)
    weapon = find(typed, deletable(act, character), character)
    for other in act.world.characters.values():
        if other.familiarity.get(weapon.id) and not lookup.controls(act, other):
            raise Refusal(f"{other.name} is familiar with {weapon.name}, so only a GM can delete it. Use /weapon drop.")
    armory.destroy(act.world, weapon)
    act.announce(Notice(f"{weapon.name} is gone for good, with all familiarity. /undo brings it back."))


def reload(act: CyberAct, typed: str | None) -> None:
    character, weapon = held(act, typed)
    before, conduct = weapon.shots_left, Conduct(act.force)
    handling.reload(act.world, character, weapon, conduct)
    act.tell(
        character,
        Notice(f"{character.name} reloads {weapon.name}: {before} → {weapon.shots_left} shots.", conduct.notes),
    )


def grip(act: CyberAct, typed: str | None) -> None:
    (character, weapon), conduct = held(act, typed), Conduct(act.force)
    handling.change_grip(act.world, character, weapon, conduct)
    line = f"{character.name} takes {weapon.name} in a {'melee' if weapon.melee_grip else 'ranged'} grip."
    act.tell(character, Notice(line, [sheets.weapon_row(character, weapon), *conduct.notes]))


def to_tune(act: CyberAct) -> tuple[Character, list[Weapon]]:
    """The `owner` option's character, or else the engineer, and what they hold."""
    typed = act.request.options.get("owner")
    owner = lookup.any_character(act, typed) if typed else lookup.character(act)
    return owner, act.world.held(owner)


def tune(act: CyberAct, typed: str, which: str, pay: tuning.Payment) -> None:
    engineer, (owner, carried) = lookup.character(act), to_tune(act)
    weapon = find(typed, carried, owner)
    tuned = tuning.tune(act.world, engineer, weapon, which, pay)
    cost = f"Quality {weapon.quality + 1} → {weapon.quality}. {engineer.name} has {getattr(engineer, pay)} {pay} left."
    act.announce(Notice(f"{engineer.name} tunes {owner.name}'s {weapon.name} to {tuned}.", [cost]))


def inventory(act: CyberAct) -> None:
    character, dropped = lookup.character(act), loose(act)
    carried = [sheets.weapon_row(character, weapon) for weapon in act.world.held(character)]
    names_of = labels(dropped, character)
    sections = [
        Section("", carried or ["None yet: use /weapon add."]),
        Section("Dropped, for anyone to take", [Row(names_of[w.id], sheets.describe(w)) for w in dropped]),
    ]
    act.show(
        Listing(f"{character.name} carries {count(len(carried), 'weapon')}.", f"{character.name}'s weapons", sections)
    )


def familiarity(act: CyberAct) -> None:
    character = lookup.character(act)
    cap, known = character.caps.familiarity_cap, act.world.known_weapons(character)
    known.sort(key=lambda weapon: -character.familiarity_with(weapon.id))
    rows = []
    for weapon in known:
        tally = character.familiarity_with(weapon.id)
        away = "" if weapon.holder == character.id else " · not in hand"
        rows.append(Row(weapon.name, f"{tally} of {cap}{away}", sheets.gauge(tally, cap)))
    best = f"is most familiar with {known[0].name}: {rows[0].text}" if known else "has used no weapon yet"
    sections = [Section("", rows or ["Get one with /weapon add. Each hit earns 1, and a critical hit 2."])]
    act.show(Listing(f"{character.name} {best}.", f"{character.name}'s familiarity", sections))
