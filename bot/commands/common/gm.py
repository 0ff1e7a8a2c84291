"""A GM's direct changes: single numbers, awards and house rules."""

import re
from collections.abc import Callable

from bot.commands import lookup
from bot.engine.context import Context
from bot.engine.messages import Listing, Notice, Row, Section
from rules import Refusal, names
from rules.model import assign
from rules.wording import quoted, series

MOST_DAMAGE = 9999


def set_stat(ctx: Context, who: str, stat: str, value: str) -> None:
    subject = lookup.anyone(ctx, who)
    stat = names.pick_identifier(stat, ctx.game.stats(subject), f"stat of {subject.name}")
    if "weapon" in ctx.request.options and stat != "familiarity":
        raise Refusal("weapon goes only with the stat familiarity. Leave it out.")
    health = subject.health
    label, old, new = ctx.game.set_stat(ctx, subject, stat, _new_value(value))
    notice = Notice(f"{subject.name}'s {label}: {old} → {new}.")
    if not ctx.conceals(subject):
        ctx.announce_about(subject, notice)
        return
    if subject.health != health:
        ctx.announce_about(subject, Notice(f"{subject.name} is {subject.health}."))
    ctx.reply_secret(notice)


def damage(ctx: Context, who: str, amount: int) -> None:
    if not 1 <= amount <= MOST_DAMAGE:
        raise Refusal(f"amount runs from 1 to {MOST_DAMAGE:,}. To heal, use /gm set or /gm rest.")
    ctx.game.damage(ctx, lookup.anyone(ctx, who), amount)


def rest(ctx: Context) -> None:
    ctx.announce(Notice(f"The party rests. {ctx.game.rest(ctx.world)}"))


def _new_value(typed: str) -> Callable[[int], int]:
    match = re.fullmatch(r"([+=-]?)(-?[0-9]{1,9})", names.key(typed))
    if not match:
        raise Refusal(f"Give a number such as 7, or a change such as +2 or -1, not {quoted(typed)}.")
    sign, number = match[1], int(match[2])
    return lambda old: old + number if sign == "+" else old - number if sign == "-" else number


def award(ctx: Context, who: str | None) -> None:
    stat, unit = ctx.game.points, ctx.game.points.upper()
    given = {name: value for name, value in ctx.request.options.items() if name != "who"}
    if given.keys() != {stat} or given[stat] < 1:
        raise Refusal(f"This game awards {unit}: give {stat} alone, as 1 or more. /gm set takes points away.")
    named = names.split(who or "", lookup.character_names(ctx).values())
    chosen = [lookup.any_character(ctx, name) for name in named] or list(ctx.world.characters.values())
    characters = {character.id: character for character in chosen}.values()
    if not characters:
        raise Refusal("There are no characters to award yet. Players make them with /character create.")
    rows = []
    for character in characters:
        had = getattr(character, stat)
        assign(character, {stat: had + given[stat]})
        ctx.summary.tally(character.id, {unit: given[stat]})
        rows.append(Row(character.name, f"{had} → {had + given[stat]} {unit}"))
    ctx.announce(Notice(f"{given[stat]} {unit} for {series(character.name for character in characters)}.", rows))


def rule(ctx: Context, name: str | None = None, value: str | None = None) -> None:
    house = ctx.world.settings.house
    if name is None:
        if value is not None:
            raise Refusal("Give the name of the house rule to change as well. /gm rule lists them all.")
        rows = [Row(rule, house.explained(rule)) for rule in type(house).model_fields]
        line = f"{ctx.meta.name} has {len(rows)} house rules. Their defaults are Trusty's, not the book's."
        ctx.reply(Listing(line, "House rules", [Section("", rows)]))
        return
    name = house.find(name)
    if value is None:
        ctx.reply(Notice(f"{name} is {house.explained(name)}"))
        return
    was = house.shown(name)
    house.change(name, value)
    ctx.announce(Notice(f"House rule {name}: {was} → {house.shown(name)}.", [house.explained(name)]))
