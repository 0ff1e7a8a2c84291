"""`/npc`, in either game."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from pydantic import Field

from bot.commands import lookup, turn_cards
from bot.commands.common import fight_channels, fights
from bot.engine.context import Context
from bot.engine.messages import Listing, Notice, Row, Section
from bot.files import bulk
from bot.files.spreadsheets import Sheet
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


def add(ctx: Context) -> None:
    introduce(ctx, create(ctx, ctx.request.options))


def columns(ctx: Context) -> list[str]:
    return [*Arrival.model_fields, *ctx.game.npc_form.model_fields]


def add_sheet(ctx: Context, sheet: Sheet) -> None:
    """The command's `group` is for the rows that name none."""
    limits.NPCS.check(len(ctx.world.npcs) + len(sheet.rows))
    usual = {"group": group} if (group := ctx.request.options.get("group")) else {}
    made = bulk.each_row(sheet, lambda row: create(ctx, {**usual, **row}))
    introduce(ctx, [npc for npcs in made for npc in npcs], sheet.remarks)


def create(ctx: Context, options: Mapping[str, object]) -> list[NonPlayer]:
    """New NPCs from `/npc add`'s options. Any stats among them go into the kept stat block first."""
    arrival = parse(Arrival, {name: value for name, value in options.items() if name in Arrival.model_fields})
    blocks = ctx.draft.records["stat_blocks"]
    if kept := names.exact(arrival.name, blocks.names()):
        block = blocks[kept[0]]
    else:
        limits.STAT_BLOCKS.check(len(blocks) + 1)
        block = ctx.game.npc(id=ctx.world.new_id(), name=arrival.name, side="enemy")
        blocks[block.id] = block
    block.side = arrival.side or block.side
    ctx.game.edit_stat_block(
        ctx.world, block, {k: value for k, value in options.items() if k not in Arrival.model_fields}
    )
    return spawn(ctx.world, block, arrival.count, arrival.group, lookup.all_names(ctx).values())


def introduce(ctx: Context, npcs: Sequence[NonPlayer], remarks: Sequence[str] = ()) -> None:
    """Show new NPCs to the GM, and bring those without a group before the players."""
    rows: list[Row | str] = [*remarks, *(_row(ctx, npc) for npc in npcs)]
    entering = [npc for npc in npcs if npc.on_stage]
    news = []
    if entering and (fight := fight_channels.here(ctx)):
        ctx.post_in_fight(fight.id)
        news = fights.enrol(ctx, fight, entering)
    entrance = Notice(f"On stage: {series(npc.name for npc in entering)}.", news)
    if len(entering) == len(npcs) and not ctx.conceals(npcs[0]) and not remarks:
        ctx.announce(Notice(entrance.line, [*rows, *news]))
        return
    groups = series(dict.fromkeys(npc.group for npc in npcs if npc.group))
    ctx.reply_secret(
        Notice(f"Added {series(npc.name for npc in npcs)}{f', off stage in {groups}' if groups else ''}.", rows)
    )
    if entering:
        ctx.announce(entrance)


def _row(ctx: Context, npc: NonPlayer) -> Row:
    effects = [turn_cards.describe(effect, ctx.world.fight_of(npc)) for effect in npc.effects]
    return Row(npc.name, " · ".join([ctx.game.npc_numbers(npc), *["ally"] * (npc.side == "ally"), *effects]))


def removable(ctx: Context) -> dict[int | str, str]:
    """NPCs and stat blocks by id, and groups by name."""
    known: dict[int | str, str] = dict(ctx.draft.records["npcs"].names().items())
    known |= {names.key(group): f"{group} (group)" for group in lookup.groups(ctx)}
    return known | {block: f"{name} (stat block)" for block, name in ctx.draft.records["stat_blocks"].names().items()}


def remove(ctx: Context, typed: str) -> None:
    known = removable(ctx)
    named = names.split(typed, known.values()) or [typed]
    chosen = {names.find(name, known, "NPC", "See /npc list.") for name in named}
    npcs = [npc for npc in ctx.world.npcs.values() if {npc.id, names.key(npc.group or "")} & chosen]
    blocks = [block for block in ctx.world.stat_blocks if block in chosen]
    if seen := [npc for npc in npcs if npc.on_stage]:
        ctx.post_in_fight(seen[0].fight)
    news = fights.withdraw(ctx, npcs, for_good=True)
    if seen:
        ctx.announce(Notice(f"Gone from the stage: {series(npc.name for npc in seen)}.", news))
    if blocks or len(seen) < len(npcs):
        ctx.reply_secret(Notice(f"Removed {series(sorted(known[key] for key in chosen))}."))
    for block in blocks:
        del ctx.world.stat_blocks[block]


def roster(ctx: Context) -> None:
    places: dict[str, list[Row | str]] = {}
    for npc in sorted(ctx.world.npcs.values(), key=lambda npc: not npc.on_stage):
        places.setdefault("On stage" if npc.on_stage else f"Off stage: {npc.group}", []).append(_row(ctx, npc))
    places["Stat blocks"] = [_row(ctx, block) for block in ctx.world.stat_blocks.values()]
    line = f"{count(len(ctx.world.npcs), 'NPC')} and {count(len(ctx.world.stat_blocks), 'stat block')}."
    ctx.reply_secret(Listing(line, "NPCs", [Section(title, rows) for title, rows in places.items()]))


def attack(ctx: Context, attackers: str, target: str, times: int) -> None:
    if times < 1:
        raise Refusal(f"times must be at least 1, not {times}.")
    npcs = lookup.targets(ctx, attackers)
    if characters := [who.name for who in npcs if not isinstance(who, NonPlayer)]:
        raise Refusal(f"{characters[0]} is no NPC. Use /attack with the character option.")
    ROLLS.check(len(npcs) * times)
    ctx.game.strike(ctx, [npc for npc in npcs for _ in range(times)], lookup.target(ctx, target))
