"""Characters and NPCs coming, going and being shown."""

from bot.cards import Message, Page, Row, Section, card, card_line, describe_all, listing, notice
from bot.cards.common.fights import effect_text
from bot.cards.registry import details, headline, sheet
from bot.commands.common import characters, counters, npcs
from rules.combatant import NonPlayer
from rules.wording import count, series
from rules.world import AnyWorld


@card
def _sheet(result: characters.SheetShown) -> Message:
    who = result.who
    effects = Section("Effects", [effect_text(effect, result.world.fight_of(who)) for effect in who.seen_effects])
    sections = [
        *sheet(who, result.world),
        Section("Counters", [Row(own.name, str(own)) for own in who.counters]),
        effects,
    ]
    return listing(f"{who.name}: {who.vitals}.", who.name, sections, Page(result.page, "sheet", who.id))


@card
def _with_sheet(result: characters.CharacterJoined | characters.CharacterEdited) -> Message:
    who = result.character
    if isinstance(result, characters.CharacterJoined):
        line = f"{who.name} joins {result.campaign}: {headline(who)}."
    else:
        line = f"{who.name}'s sheet is edited: {', '.join(result.changed).replace('_', ' ')}."
    return listing(line, who.name, sheet(who, result.world), Page(0, "sheet", who.id))


@card
def _assigned(result: characters.CharacterAssigned) -> Message:
    return notice(f"{result.name} has a new player.", [Row("Player", users=[result.user])])


@card
def _deleted(result: characters.CharacterDeleted) -> Message:
    return notice(f"{result.name} is deleted. /undo brings them back.", describe_all(result.events))


@card
def _roster(result: characters.Roster) -> Message:
    rows = [
        Row(who.name, f"{headline(who)} · {state}", users=[user] if user else []) for who, user, state in result.entries
    ]
    sections = [Section("", rows or ["Make the first with /character create."])]
    line = f"{result.campaign} has {count(len(rows), 'character')}."
    return listing(line, "Characters", sections, Page(result.page, "character list"))


def _npc_row(world: AnyWorld, npc: NonPlayer, *, secrets: bool = True) -> Row:
    effects = [effect_text(effect, world.fight_of(npc)) for effect in npc.effects]
    return Row(
        npc.name,
        " · ".join([headline(npc), *["ally"] * (npc.side == "ally"), *effects, *details(npc, world, secrets=secrets)]),
    )


@card
def _npcs_added(result: npcs.NpcsAdded) -> Message:
    groups = series(dict.fromkeys(npc.group for npc in result.npcs if npc.group))
    line = f"Added {series(npc.name for npc in result.npcs)}{f', off stage in {groups}' if groups else ''}."
    return notice(line, [*result.remarks, *(_npc_row(result.world, npc) for npc in result.npcs)])


@card
def _npcs_entered(result: npcs.NpcsEntered) -> Message:
    rows = [_npc_row(added.world, npc, secrets=False) for npc in added.npcs] if (added := result.numbers) else []
    return notice(f"On stage: {series(result.names)}.", [*rows, *describe_all(result.events)])


@card
def _npcs_left(result: npcs.NpcsLeft) -> Message:
    return notice(f"Gone from the stage: {series(result.names)}.", describe_all(result.events))


@card
def _npc_list(result: npcs.NpcList) -> Message:
    world = result.world
    places: dict[str, list[Row]] = {}
    for npc in sorted(world.npcs.values(), key=lambda npc: not npc.on_stage):
        places.setdefault("On stage" if npc.on_stage else f"Off stage: {npc.group}", []).append(_npc_row(world, npc))
    places["Stat blocks"] = [_npc_row(world, block) for block in world.stat_blocks.values()]
    line = f"{count(len(world.npcs), 'NPC')} and {count(len(world.stat_blocks), 'stat block')}."
    return listing(line, "NPCs", [Section(*place) for place in places.items()], Page(result.page, "npc list"))


@card
def _counted(result: counters.Counted) -> Message:
    if result.removed:
        return notice(f"{result.who} no longer counts {result.counter.name}.")
    was = "" if result.was is None else f"{result.was:,} → "
    return notice(f"{result.who}'s {result.counter.name}: {was}{result.counter}.")


card_line(characters.CharacterChosen, lambda r: f"{r.name} is now the active character.")
card_line(npcs.NpcsRemoved, lambda r: f"Removed {series(r.names)}.")
