"""The `/weapon` commands that change something."""

from bot.cards.events import describe_all
from bot.table import lookup
from bot.table.cybercore import CyberAct, rulings, sheets
from bot.table.cybercore.weapon_lookup import deletable, find, held, loose, to_tune
from bot.table.files import bulk
from bot.table.files.spreadsheets import Sheet
from bot.table.results import Notice, Row
from rules import Refusal
from rules.cybercore import Character, Weapon, WeaponForm, armory, tuning
from rules.cybercore.accuracy import TRAINED_FAMILIARITY, TRAINED_SP, is_trained
from rules.model import parse
from rules.wording import series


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
    before = weapon.shots_left
    happened = rulings.referee(act).reload(character, weapon, force=act.force)
    act.tell(
        character,
        Notice(
            f"{character.name} reloads {weapon.name}: {before} → {weapon.shots_left} shots.", describe_all(happened)
        ),
    )


def grip(act: CyberAct, typed: str | None) -> None:
    character, weapon = held(act, typed)
    happened = rulings.referee(act).change_grip(character, weapon, force=act.force)
    line = f"{character.name} takes {weapon.name} in a {'melee' if weapon.melee_grip else 'ranged'} grip."
    act.tell(character, Notice(line, [sheets.weapon_row(character, weapon), *describe_all(happened)]))


def tune(act: CyberAct, typed: str, which: str, pay: tuning.Payment) -> None:
    engineer, (owner, carried) = lookup.character(act), to_tune(act)
    weapon = find(typed, carried, owner)
    tuned = tuning.tune(act.world, engineer, weapon, which, pay)
    cost = f"Quality {weapon.quality + 1} → {weapon.quality}. {engineer.name} has {getattr(engineer, pay)} {pay} left."
    act.announce(Notice(f"{engineer.name} tunes {owner.name}'s {weapon.name} to {tuned}.", [cost]))
