"""Tricks being bought, listed and used."""

from bot.cards import Message, Page, Row, Section, card, card_line, describe_all, listing, notice
from bot.cards.cybercore.sheets import purchase_name
from bot.commands.cybercore import trick_shop, tricks
from rules.cybercore.tables import short
from rules.cybercore.tricks.naming import name_of
from rules.cybercore.tricks.state import CustomTrick
from rules.cybercore.tricks.table import TRICKS
from rules.wording import count, series


@card
def _bought(result: trick_shop.TrickBought) -> Message:
    who, own = result.character, result.purchase
    if isinstance(own, CustomTrick):
        return notice(f"{who.name} buys {own.name} for {own.sp} SP, with {who.sp} left.", [own.text])
    trick, through = TRICKS[own.slug], f" through {short(own.skill)}" if own.skill else ""
    line = f"{who.name} buys {purchase_name(result.world, own)}{through} for {trick.sp} SP, with {who.sp} left."
    return notice(line, [Row(trick.cost, trick.book)])


@card
def _renamed(result: trick_shop.TrickRenamed) -> Message:
    return notice(f"{result.old} is now called {result.new}.", [result.trick.book])


@card
def _list(result: trick_shop.TrickList) -> Message:
    world, who = result.world, result.character
    owned = [Row(purchase_name(world, own), f"({TRICKS[own.slug].cost}) {TRICKS[own.slug].book}") for own in who.tricks]
    owned += [Row(own.name, f"(custom) {own.text}") for own in who.custom_tricks]
    now, later = [], []
    for slug, lacking in result.for_sale.items():
        trick = TRICKS[slug]
        label = f"{name_of(world, trick)} · {trick.sp} SP"
        if lacking:
            later.append(Row(label, f"{trick.book} Needs {series(lacking)}."))
        else:
            now.append(Row(label, trick.book))
    line = f"{who.name} owns {count(len(owned), 'trick')}, and can buy {len(now)} now with {who.sp} SP."
    sections = [Section("Owned", owned), Section("Can buy now", now), Section("Not yet", later)]
    return listing(line, f"{who.name}'s tricks", sections, Page(result.page, "trick list", who.id))


@card
def _played(result: tricks.TrickPlayed) -> Message:
    *earlier, used = describe_all(result.events)
    return notice(f"{result.who} uses {used}", earlier)


@card
def _recited(result: tricks.TrickRecited) -> Message:
    return notice(f"{result.who} uses {result.trick.name}.", [result.trick.text])


card_line(trick_shop.TypeChosen, lambda r: f"{r.who} chooses {r.kind} for {r.trick}, at no cost.")
card_line(
    trick_shop.TrickRefunded,
    lambda r: f"{r.character.name} gives up {r.trick} for {r.sp} SP, and has {r.character.sp}.",
)
