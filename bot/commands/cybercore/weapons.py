"""The `/weapon` commands that change something."""

from bot.cards.events import describe_all
from bot.commands import lookup
from bot.commands.cybercore import CyberContext, rulings, sheets
from bot.commands.cybercore.weapon_lookup import deletable, find, held, loose, to_tune
from bot.engine.messages import Notice, Row
from bot.files import bulk
from bot.files.spreadsheets import Sheet
from rules import Refusal
from rules.cybercore import Character, Weapon, WeaponForm, armory, tuning
from rules.cybercore.accuracy import TRAINED_FAMILIARITY, TRAINED_SP, is_trained
from rules.model import parse
from rules.wording import series


def _announce(ctx: CyberContext, line: str, character: Character, weapon: Weapon) -> None:
    rows: list[Row | str] = [sheets.weapon_row(character, weapon)]
    if not is_trained(character, weapon):
        rows.append(f"Untrained: Disadvantage until {TRAINED_SP} SP in the skill or {TRAINED_FAMILIARITY} familiarity.")
    ctx.announce(Notice(line, rows))


def add(ctx: CyberContext) -> None:
    character = lookup.character(ctx)
    weapon = armory.add_weapon(ctx.world, character, ctx.form(WeaponForm))
    _announce(ctx, f"{character.name} now carries {weapon.name}.", character, weapon)


def columns(ctx: CyberContext) -> list[str]:
    return list(WeaponForm.model_fields)


def add_sheet(ctx: CyberContext, sheet: Sheet) -> None:
    character = lookup.character(ctx)
    added = bulk.each_row(sheet, lambda row: armory.add_weapon(ctx.world, character, parse(WeaponForm, row)))
    rows: list[Row | str] = [*sheet.remarks, *(sheets.weapon_row(character, weapon) for weapon in added)]
    ctx.announce(Notice(f"{character.name} now carries {series(weapon.name for weapon in added)}.", rows))


def edit(ctx: CyberContext, typed: str) -> None:
    character, weapon = held(ctx, typed)
    form = ctx.form(WeaponForm, "weapon")
    if not form.given():
        raise Refusal(f"Give at least one thing to change about {weapon.name}.")
    old_name = weapon.name
    armory.edit_weapon(ctx.world, character, weapon, form)
    _announce(ctx, f"{character.name}'s {old_name} is edited: {', '.join(form.given())}.", character, weapon)


def equip(ctx: CyberContext, typed: str) -> None:
    character, weapon = held(ctx, typed)
    armory.ready(ctx.world, character, weapon.id)
    _announce(ctx, f"{character.name} equips {weapon.name}.", character, weapon)


def drop(ctx: CyberContext, typed: str) -> None:
    character, weapon = held(ctx, typed)
    armory.drop(character, weapon)
    ctx.announce(Notice(f"{character.name} drops {weapon.name}. /weapon take picks it up, familiarity and all."))


def take(ctx: CyberContext, typed: str) -> None:
    character = lookup.character(ctx)
    if not (on_the_ground := loose(ctx)):
        raise Refusal("No weapon has been dropped. Its holder can use /weapon drop or /weapon give.")
    weapon = find(typed, on_the_ground, character)
    armory.take(ctx.world, character, weapon)
    _announce(ctx, f"{character.name} takes {weapon.name}.", character, weapon)


def give(ctx: CyberContext, typed: str, to: str) -> None:
    giver, weapon = held(ctx, typed)
    receiver = lookup.any_character(ctx, to)
    if receiver is giver:
        raise Refusal(f"{giver.name} already holds {weapon.name}. Name someone else.")
    armory.drop(giver, weapon)
    armory.take(ctx.world, receiver, weapon)
    _announce(ctx, f"{giver.name} gives {weapon.name} to {receiver.name}.", receiver, weapon)


def delete(ctx: CyberContext, typed: str) -> None:
    character = lookup.character(ctx)
    weapon = find(typed, deletable(ctx, character), character)
    for other in ctx.world.characters.values():
        if other.familiarity.get(weapon.id) and not lookup.controls(ctx, other):
            raise Refusal(f"{other.name} is familiar with {weapon.name}, so only a GM can delete it. Use /weapon drop.")
    armory.destroy(ctx.world, weapon)
    ctx.announce(Notice(f"{weapon.name} is gone for good, with all familiarity. /undo brings it back."))


def reload(ctx: CyberContext, typed: str | None) -> None:
    character, weapon = held(ctx, typed)
    before = weapon.shots_left
    happened = rulings.referee(ctx).reload(character, weapon, force=ctx.force)
    ctx.announce_about(
        character,
        Notice(
            f"{character.name} reloads {weapon.name}: {before} → {weapon.shots_left} shots.", describe_all(happened)
        ),
    )


def grip(ctx: CyberContext, typed: str | None) -> None:
    character, weapon = held(ctx, typed)
    happened = rulings.referee(ctx).change_grip(character, weapon, force=ctx.force)
    line = f"{character.name} takes {weapon.name} in a {'melee' if weapon.melee_grip else 'ranged'} grip."
    ctx.announce_about(character, Notice(line, [sheets.weapon_row(character, weapon), *describe_all(happened)]))


def tune(ctx: CyberContext, typed: str, which: str, pay: tuning.Payment) -> None:
    engineer, (owner, carried) = lookup.character(ctx), to_tune(ctx)
    weapon = find(typed, carried, owner)
    tuned = tuning.tune(ctx.world, engineer, weapon, which, pay)
    cost = f"Quality {weapon.quality + 1} → {weapon.quality}. {engineer.name} has {getattr(engineer, pay)} {pay} left."
    ctx.announce(Notice(f"{engineer.name} tunes {owner.name}'s {weapon.name} to {tuned}.", [cost]))
