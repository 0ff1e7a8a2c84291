"""`/trick buy`, `refund`, `custom` and `list`, and `/gm rename-trick`."""

from bot.commands import lookup
from bot.commands.cybercore import CyberContext, sheets
from bot.engine.messages import Listing, Notice, Row, Section
from rules.cybercore.tables import find_skill, short
from rules.cybercore.tricks import buying, naming
from rules.cybercore.tricks.naming import name_of
from rules.cybercore.tricks.state import CustomTrick
from rules.cybercore.tricks.table import TRICKS
from rules.wording import count, series


def buy(ctx: CyberContext, typed: str, skill: str | None, choice: str | None) -> None:
    world, character = ctx.world, lookup.character(ctx)
    trick = naming.find_trick(world, typed)
    if character.owns(trick.slug) and (kind := buying.choose_primary_type(world, character, trick, choice)):
        ctx.announce(Notice(f"{character.name} chooses {kind} for {name_of(world, trick)}, at no cost."))
        return
    purchase = buying.buy(world, character, trick, find_skill(skill) if skill else None, choice)
    through = f" through {short(purchase.skill)}" if purchase.skill else ""
    name = sheets.purchase_name(world, purchase)
    line = f"{character.name} buys {name}{through} for {trick.sp} SP, with {character.sp} left."
    ctx.announce(Notice(line, [Row(trick.cost, trick.book)]))


def custom(ctx: CyberContext, name: str, sp: int, text: str) -> None:
    character = lookup.character(ctx)
    trick = buying.buy_custom(ctx.world, character, name, sp, text)
    ctx.announce(
        Notice(f"{character.name} buys {trick.name} for {trick.sp} SP, with {character.sp} left.", [trick.text])
    )


def refund(ctx: CyberContext, typed: str, choice: str | None) -> None:
    character = lookup.character(ctx)
    trick = naming.find_own(ctx.world, character, typed)
    buying.refund(ctx.world, character, trick, choice)
    name = trick.name if isinstance(trick, CustomTrick) else name_of(ctx.world, trick)
    ctx.announce(Notice(f"{character.name} gives up {name} for {trick.sp} SP, and has {character.sp}."))


def catalogue(ctx: CyberContext) -> None:
    world, character = ctx.world, lookup.character(ctx)
    owned = [
        Row(sheets.purchase_name(world, own), f"({TRICKS[own.slug].cost}) {TRICKS[own.slug].book}")
        for own in character.tricks
    ]
    owned += [Row(own.name, f"(custom) {own.text}") for own in character.custom_tricks]
    affordable, later = [], []
    for trick in (trick for trick in TRICKS.values() if buying.can_buy_more(character, trick)):
        label = f"{name_of(world, trick)} · {trick.sp} SP"
        if lacking := buying.lacks(world, character, trick):
            later.append(Row(label, f"{trick.book} Needs {series(lacking)}."))
        else:
            affordable.append(Row(label, trick.book))
    line = (
        f"{character.name} owns {count(len(owned), 'trick')}, and can buy {len(affordable)} now with {character.sp} SP."
    )
    sections = [Section("Owned", owned), Section("Can buy now", affordable), Section("Not yet", later)]
    ctx.reply(Listing(line, f"{character.name}'s tricks", sections))


def rename(ctx: CyberContext, typed: str, name: str) -> None:
    trick = naming.find_trick(ctx.world, typed)
    old = name_of(ctx.world, trick)
    ctx.announce(Notice(f"{old} is now called {naming.rename(ctx.world, trick, name)}.", [trick.book]))
