"""Autocomplete for the options of both games. It has the rights of the command that it completes."""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import Any

from bot.table import lookup
from bot.table.act import Act, AnyAct
from bot.table.common import founding, npcs
from bot.table.request import Request
from bot.table.results import Choice
from bot.table.table import Table

Source = Callable[[Act[Any]], Iterable[str | Choice]]


async def suggest(table: Table, request: Request, source: Source) -> list[str | Choice]:
    async with table.open(request) as act:
        return await act.compute(lambda: list(source(act)))  # the draft is discarded, so a source changes nothing


def by_game(**sources: Source) -> Source:
    """For an option of a shared command that each game fills in its own way, or that only one has."""
    return lambda act: sources[act.head.system](act) if act.head.system in sources else []


async def campaigns(table: Table, request: Request) -> list[str]:
    return [head.name for head in (await founding.heads(table, request)).values() if head.may_link(request)]


def own_characters(act: AnyAct) -> Iterable[str]:
    return [character.name for character in act.world.characters.values() if lookup.controls(act, character)]


def actors(act: AnyAct) -> Iterable[str]:
    return lookup.all_names(act).values() if act.is_gm else own_characters(act)


def characters(act: AnyAct) -> Iterable[str]:
    return lookup.character_names(act).values()


def targets(act: AnyAct) -> Iterable[Choice]:
    """Those still standing come first, and enemies before allies."""
    known = [who for who in act.world.everyone() if lookup.on_stage(who)]
    known.sort(key=lambda who: (who.down, who.side == "ally"))
    return [Choice(who.name, who.name, who.health) for who in known]


def stats(act: AnyAct) -> Iterable[str]:
    who = act.request.options.get("who")
    one_of_each = [*islice(act.world.characters.values(), 1), *islice(act.world.npcs.values(), 1)]
    subjects = [lookup.anyone(act, who)] if who else one_of_each
    return [stat for subject in subjects for stat in act.game.stats(subject)]


def house_rules(act: AnyAct) -> Iterable[Choice]:
    house = act.world.settings.house
    return [Choice(name, name, f"now {house.shown(name)}") for name in type(house).model_fields]


def house_values(act: AnyAct) -> Iterable[str]:
    house = act.world.settings.house
    return [*house.choices(house.find(act.request.options.get("name", ""))), "default"]


def npcs_on_stage(act: AnyAct) -> Iterable[str]:
    return [npc.name for npc in act.world.npcs.values() if npc.on_stage and not npc.down]


def stat_blocks(act: AnyAct) -> Iterable[str]:
    return act.draft.shelves["stat_blocks"].names().values()


def removable_npcs(act: AnyAct) -> Iterable[str]:
    return npcs.removable(act).values()


def groups(act: AnyAct) -> Iterable[str]:
    return lookup.groups(act)


def actors_and_groups(act: AnyAct) -> Iterable[str | Choice]:
    return [*(Choice(group, group, "group") for group in lookup.groups(act) if act.is_gm), *actors(act)]


def conditions(act: AnyAct) -> Iterable[Choice]:
    return [Choice(name, name, meaning) for name, meaning in act.game.conditions.items()]


def effects(act: AnyAct) -> Iterable[str]:
    return [effect.name for effect in lookup.actor(act, act.request.options.get("who")).seen_effects]
