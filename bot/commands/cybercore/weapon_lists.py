"""`/weapon list` and `/familiarity`."""

from bot.commands import lookup
from bot.commands.cybercore import CyberContext, sheets
from bot.commands.cybercore.weapon_lookup import labels, loose
from bot.engine.messages import Listing, Row, Section
from rules.wording import count


def inventory(ctx: CyberContext) -> None:
    character, dropped = lookup.character(ctx), loose(ctx)
    carried = [sheets.weapon_row(character, weapon) for weapon in ctx.world.held(character)]
    names_of = labels(dropped, character)
    sections = [
        Section("", carried or ["None yet: use /weapon add."]),
        Section("Dropped, for anyone to take", [Row(names_of[w.id], sheets.describe(w)) for w in dropped]),
    ]
    ctx.reply(
        Listing(f"{character.name} carries {count(len(carried), 'weapon')}.", f"{character.name}'s weapons", sections)
    )


def familiarity(ctx: CyberContext) -> None:
    character = lookup.character(ctx)
    cap, known = character.caps.familiarity_cap, ctx.world.known_weapons(character)
    known.sort(key=lambda weapon: -character.familiarity_with(weapon.id))
    rows = []
    for weapon in known:
        tally = character.familiarity_with(weapon.id)
        away = "" if weapon.holder == character.id else " · not in hand"
        rows.append(Row(weapon.name, f"{tally} of {cap}{away}", sheets.gauge(tally, cap)))
    best = f"is most familiar with {known[0].name}: {rows[0].text}" if known else "has used no weapon yet"
    sections = [Section("", rows or ["Get one with /weapon add. Each hit earns 1, and a critical hit 2."])]
    ctx.reply(Listing(f"{character.name} {best}.", f"{character.name}'s familiarity", sections))
