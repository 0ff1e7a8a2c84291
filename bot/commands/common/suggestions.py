"""Autocomplete for the options of both games. It has the rights of the command that it completes."""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import Any

from bot.commands import lookup
from bot.commands.common import campaign_setup, npcs
from bot.engine.context import ActionContext, Context
from bot.engine.engine import Engine
from bot.engine.messages import Choice
from bot.engine.request import Request

Source = Callable[[ActionContext[Any]], Iterable[str | Choice]]


async def suggest(engine: Engine, request: Request, source: Source) -> list[str | Choice]:
    async with engine.open(request) as ctx:
        return await ctx.compute(lambda: list(source(ctx)))  # the draft is discarded, so a source changes nothing


def by_game(**sources: Source) -> Source:
    """For an option of a shared command that each game fills in its own way, or that only one has."""
    return lambda ctx: sources[ctx.meta.system](ctx) if ctx.meta.system in sources else []


async def campaigns(engine: Engine, request: Request) -> list[str]:
    return [meta.name for meta in (await campaign_setup.metas(engine, request)).values() if meta.may_link(request)]


def own_characters(ctx: Context) -> Iterable[str]:
    return [character.name for character in ctx.world.characters.values() if lookup.controls(ctx, character)]


def actors(ctx: Context) -> Iterable[str]:
    return lookup.all_names(ctx).values() if ctx.is_gm else own_characters(ctx)


def characters(ctx: Context) -> Iterable[str]:
    return lookup.character_names(ctx).values()


def targets(ctx: Context) -> Iterable[Choice]:
    """Those still standing come first, and enemies before allies."""
    known = [who for who in ctx.world.everyone() if lookup.on_stage(who)]
    known.sort(key=lambda who: (who.down, who.side == "ally"))
    return [Choice(who.name, who.name, who.health) for who in known]


def stats(ctx: Context) -> Iterable[str]:
    who = ctx.request.options.get("who")
    one_of_each = [*islice(ctx.world.characters.values(), 1), *islice(ctx.world.npcs.values(), 1)]
    subjects = [lookup.anyone(ctx, who)] if who else one_of_each
    return [stat for subject in subjects for stat in ctx.game.stats(subject)]


def house_rules(ctx: Context) -> Iterable[Choice]:
    house = ctx.world.settings.house
    return [Choice(name, name, f"now {house.shown(name)}") for name in type(house).model_fields]


def house_values(ctx: Context) -> Iterable[str]:
    house = ctx.world.settings.house
    return [*house.choices(house.find(ctx.request.options.get("name", ""))), "default"]


def npcs_on_stage(ctx: Context) -> Iterable[str]:
    return [npc.name for npc in ctx.world.npcs.values() if npc.on_stage and not npc.down]


def stat_blocks(ctx: Context) -> Iterable[str]:
    return ctx.draft.records["stat_blocks"].names().values()


def removable_npcs(ctx: Context) -> Iterable[str]:
    return npcs.removable(ctx).values()


def groups(ctx: Context) -> Iterable[str]:
    return lookup.groups(ctx)


def actors_and_groups(ctx: Context) -> Iterable[str | Choice]:
    return [*(Choice(group, group, "group") for group in lookup.groups(ctx) if ctx.is_gm), *actors(ctx)]


def conditions(ctx: Context) -> Iterable[Choice]:
    return [Choice(name, name, meaning) for name, meaning in ctx.game.conditions.items()]


def effects(ctx: Context) -> Iterable[str]:
    return [effect.name for effect in lookup.actor(ctx, ctx.request.options.get("who")).seen_effects]
