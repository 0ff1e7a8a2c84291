"""A GM's direct changes: single numbers, damage, rest, awards and house rules."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import Annotated

from pydantic import Field

from bot.commands import lookup, taps
from bot.commands.game import Context
from bot.commands.options import characters
from bot.engine import Choice, Command, Does, Menu, Option, Result, Who, button
from rules import Refusal, names
from rules.combatant import Combatant
from rules.house import HouseRules
from rules.model import assign
from rules.wording import in_words, quoted, sentence_case


def _stats(ctx: Context) -> Iterable[str]:
    one_of_each = [*islice(ctx.world.characters.values(), 1), *islice(ctx.world.npcs.values(), 1)]
    subjects = [lookup.anyone(ctx, who)] if (who := ctx.filled_in("who")) else one_of_each
    return [stat for subject in subjects for stat in ctx.game.stats(subject)]


def _house_rules(ctx: Context) -> Iterable[Choice]:
    house = ctx.world.settings.house
    return [Choice(name, name, f"now {house.shown(name)}") for name in type(house).model_fields]


def _house_values(ctx: Context) -> Iterable[str]:
    house = ctx.world.settings.house
    return [*house.choices(house.find(ctx.filled_in("name") or "")), "default"]


SET = Command("gm set", "Change one number on a sheet", Who.GM, Does.CHANGE)
DAMAGE = Command("gm damage", "Deal damage that comes from no attack", Who.GM, Does.CHANGE)
REST = Command("gm rest", "Let the party recover", Who.GM, Does.CHANGE)
Stat = Annotated[str, Option("The number to change", _stats)]
Value = Annotated[str, "A value such as 7, or a change such as +2 or -1"]
Amount = Annotated[int, Field(ge=1, le=9999), "Cybercore: Hits, before Grit and DR. D6: the wound's level"]


class StatSet(Result):
    who: str
    stat: str
    old: int
    new: int
    weapon: str | None = None


class HealthChanged(Result):
    who: str
    health: str


class Awarded(Result):
    points: int
    unit: str
    had: Sequence[tuple[str, int]]
    """Each character's name, and their points before."""


class HouseRulesShown(Result):
    campaign: str
    house: HouseRules


class HouseRuleShown(Result):
    house: HouseRules
    name: str
    was: str | None = None


def find_stat(ctx: Context, who: Combatant, typed: str) -> str:
    return names.pick_identifier(typed, ctx.game.stats(who), f"stat of {who.name}")


def new_value(typed: str) -> Callable[[int], int]:
    """How to get the new value from the old."""
    match = re.fullmatch(r"([+=-]?)(-?[0-9]{1,9})", names.key(typed))
    if not match:
        raise Refusal(f"Give a number such as 7, or a change such as +2 or -1, not {quoted(typed)}.")
    sign, number = match[1], int(match[2])
    return lambda old: old + number if sign == "+" else old - number if sign == "-" else number


def announce_stat(ctx: Context, who: Combatant, health_before: str, result: StatSet) -> None:
    if not ctx.conceals(who):
        ctx.announce_about(who, result)
        return
    if who.health != health_before:
        ctx.announce_about(who, HealthChanged(who.name, who.health))
    ctx.reply_secret(result)


@Command("gm award", "Award points to spend", Who.GM, Does.CHANGE)
def award(
    ctx: Context,
    sp: Annotated[int | None, "Cybercore: skill points for each"] = None,
    cp: Annotated[int | None, "D6: Character Points for each"] = None,
    who: Annotated[str | None, Option("Characters, with commas; everyone by default", characters, several=True)] = None,
) -> None:
    stat, unit = ctx.game.points, ctx.game.points.upper()
    points, other = (sp, cp) if stat == "sp" else (cp, sp)
    if points is None or points < 1 or other is not None:
        raise Refusal(f"This game awards {unit}: give {stat} alone, as 1 or more. /gm set takes points away.")
    named = names.split(who or "", lookup.character_names(ctx).values())
    chosen = [lookup.any_character(ctx, name) for name in named] or list(ctx.world.characters.values())
    if not chosen:
        raise Refusal("There are no characters to award yet. Players make them with /character create.")
    had = []
    for character in {character.id: character for character in chosen}.values():
        had.append((character.name, getattr(character, stat)))
        assign(character, {stat: getattr(character, stat) + points})
        ctx.summary.tally(character.id, {unit: points})
    ctx.announce(Awarded(points, unit, had))


@Command("gm rule", "List the house rules, or change one", Who.GM, Does.CHANGE, paged=True)
def rule(
    ctx: Context,
    name: Annotated[str | None, Option("The house rule", _house_rules)] = None,
    value: Annotated[str | None, Option("Its new value, or default", _house_values)] = None,
) -> None:
    house = ctx.world.settings.house
    if name is None and value is not None:
        raise Refusal("Give the name of the house rule to change as well. /gm rule lists them all.")
    if name is None:
        listed = [Choice(sentence_case(in_words(one)), one, house.description(one)) for one in type(house).model_fields]
        ctx.reply(
            HouseRulesShown(ctx.meta.name, house, controls=[Menu("rule", (), listed, prompt="Read or change one")])
        )
    elif value is None:
        name = house.find(name)
        values = [Choice(one, one) for one in house.near(name)]
        ctx.reply(HouseRuleShown(house, name, controls=[Menu("rule", (name,), values, prompt="Change it to…")]))
    else:
        was = house.shown(name := house.find(name))
        house.change(name, value)
        ctx.announce(HouseRuleShown(house, name, was))


@button("rule", Who.GM, Does.CHANGE)
def picked(ctx: Context, name: str, value: str = "") -> None:
    taps.tap(ctx, "gm rule", name=name, value=value or None)
