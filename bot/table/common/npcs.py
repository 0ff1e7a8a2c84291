"""`/npc`, in either game."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from pydantic import Field

from bot.table import lookup, turn_cards
from bot.table.act import AnyAct
from bot.table.common import fights, venues
from bot.table.files import bulk
from bot.table.files.spreadsheets import Sheet
from bot.table.results import Listing, Notice, Row, Section
from rules import Refusal, limits, names
from rules.combatant import NonPlayer
from rules.limits import Limit
from rules.model import Form, TypedName, parse
from rules.npcs import spawn
from rules.turns import Side
from rules.wording import count, series

ROLLS = Limit(60, "attack rolls in one command", "Name fewer attackers, or lower times.")


class Arrival(Form):
    name: TypedName
    count: Annotated[int, Field(ge=1)] = 1
    side: Side | None = None
    group: TypedName | None = None


def add(act: AnyAct) -> None:
    introduce(act, create(act, act.request.options))


def columns(act: AnyAct) -> list[str]:
    return [*Arrival.model_fields, *act.game.npc_form.model_fields]


def add_sheet(act: AnyAct, sheet: Sheet) -> None:
    """The command's `group` is for the rows that name none."""
    limits.NPCS.check(len(act.world.npcs) + len(sheet.rows))
    usual = {"group": group} if (group := act.request.options.get("group")) else {}
    made = bulk.each_row(sheet, lambda row: create(act, {**usual, **row}))
    introduce(act, [npc for npcs in made for npc in npcs], sheet.remarks)


def create(act: AnyAct, options: Mapping[str, object]) -> list[NonPlayer]:
    """New NPCs from `/npc add`'s options. Any stats among them go into the kept stat block first."""
    arrival = parse(Arrival, {name: value for name, value in options.items() if name in Arrival.model_fields})
    blocks = act.draft.shelves["stat_blocks"]
    if kept := names.exact(arrival.name, blocks.names()):
        block = blocks[kept[0]]
    else:
        limits.STAT_BLOCKS.check(len(blocks) + 1)
        block = act.game.npc(id=act.world.new_id(), name=arrival.name, side="enemy")
        blocks[block.id] = block
    block.side = arrival.side or block.side
    act.game.edit_stat_block(
        act.world, block, {k: value for k, value in options.items() if k not in Arrival.model_fields}
    )
    return spawn(act.world, block, arrival.count, arrival.group, lookup.all_names(act).values())


def introduce(act: AnyAct, npcs: Sequence[NonPlayer], remarks: Sequence[str] = ()) -> None:
    """Show new NPCs to the GM, and bring those without a group before the players."""
    rows: list[Row | str] = [*remarks, *(_row(act, npc) for npc in npcs)]
    entering = [npc for npc in npcs if npc.on_stage]
    news = []
    if entering and (fight := venues.here(act)):
        act.concern(fight.id)
        news = fights.enrol(act, fight, entering)
    entrance = Notice(f"On stage: {series(npc.name for npc in entering)}.", news)
    if len(entering) == len(npcs) and not act.conceals(npcs[0]) and not remarks:
        act.announce(Notice(entrance.line, [*rows, *news]))
        return
    groups = series(dict.fromkeys(npc.group for npc in npcs if npc.group))
    act.confide(
        Notice(f"Added {series(npc.name for npc in npcs)}{f', off stage in {groups}' if groups else ''}.", rows)
    )
    if entering:
        act.announce(entrance)


def _row(act: AnyAct, npc: NonPlayer) -> Row:
    effects = [turn_cards.describe(effect, act.world.fight_of(npc)) for effect in npc.effects]
    return Row(npc.name, " · ".join([act.game.npc_numbers(npc), *["ally"] * (npc.side == "ally"), *effects]))


def removable(act: AnyAct) -> dict[int | str, str]:
    """NPCs and stat blocks by id, and groups by name."""
    known: dict[int | str, str] = dict(act.draft.shelves["npcs"].names().items())
    known |= {names.key(group): f"{group} (group)" for group in lookup.groups(act)}
    return known | {block: f"{name} (stat block)" for block, name in act.draft.shelves["stat_blocks"].names().items()}


def remove(act: AnyAct, typed: str) -> None:
    known = removable(act)
    named = names.split(typed, known.values()) or [typed]
    chosen = {names.find(name, known, "NPC", "See /npc list.") for name in named}
    npcs = [npc for npc in act.world.npcs.values() if {npc.id, names.key(npc.group or "")} & chosen]
    blocks = [block for block in act.world.stat_blocks if block in chosen]
    if seen := [npc for npc in npcs if npc.on_stage]:
        act.concern(seen[0].fight)
    news = fights.withdraw(act, npcs, for_good=True)
    if seen:
        act.announce(Notice(f"Gone from the stage: {series(npc.name for npc in seen)}.", news))
    if blocks or len(seen) < len(npcs):
        act.confide(Notice(f"Removed {series(sorted(known[key] for key in chosen))}."))
    for block in blocks:
        del act.world.stat_blocks[block]


def roster(act: AnyAct) -> None:
    places: dict[str, list[Row | str]] = {}
    for npc in sorted(act.world.npcs.values(), key=lambda npc: not npc.on_stage):
        places.setdefault("On stage" if npc.on_stage else f"Off stage: {npc.group}", []).append(_row(act, npc))
    places["Stat blocks"] = [_row(act, block) for block in act.world.stat_blocks.values()]
    line = f"{count(len(act.world.npcs), 'NPC')} and {count(len(act.world.stat_blocks), 'stat block')}."
    act.confide(Listing(line, "NPCs", [Section(title, rows) for title, rows in places.items()]))


def attack(act: AnyAct, attackers: str, target: str, times: int) -> None:
    if times < 1:
        raise Refusal(f"times must be at least 1, not {times}.")
    npcs = lookup.targets(act, attackers)
    if characters := [who.name for who in npcs if not isinstance(who, NonPlayer)]:
        raise Refusal(f"{characters[0]} is no NPC. Use /attack with the character option.")
    ROLLS.check(len(npcs) * times)
    act.game.strike(act, [npc for npc in npcs for _ in range(times)], lookup.target(act, target))
