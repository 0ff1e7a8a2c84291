"""Tricks being bought, listed and used."""

from bot.cards import Message, Page, Row, Section, card, card_line, describe_all, listing, notice
from bot.cards.common.fights import dice_notes
from bot.cards.cybercore.sheets import purchase_name
from bot.cards.events import describe, without_its_name
from bot.commands.cybercore import trick_shop, tricks
from rules.cybercore import events
from rules.cybercore.tables import short
from rules.cybercore.tricks.state import CustomTrick
from rules.wording import count, series


@card
def _bought(result: trick_shop.TrickBought) -> Message:
    who, own, catalogue = result.character, result.purchase, result.world.catalogue
    if isinstance(own, CustomTrick):
        return notice(f"{who.name} buys {own.name} for {own.sp} SP, with {who.sp} left.", [own.text])
    trick, through = catalogue.entry(own.slug), f" through {short(own.skill)}" if own.skill else ""
    line = f"{who.name} buys {purchase_name(result.world, own)}{through} for {trick.sp} SP, with {who.sp} left."
    return notice(line, [Row(trick.price, catalogue.summary(trick))])


@card
def _renamed(result: trick_shop.TrickRenamed) -> Message:
    return notice(f"{result.old} is now called {result.new}.", [result.summary])


@card
def _list(result: trick_shop.TrickList) -> Message:
    world, who, catalogue = result.world, result.character, result.world.catalogue
    owned = []
    for own in who.tricks:
        trick = catalogue.entry(own.slug)
        owned.append(Row(purchase_name(world, own), f"({trick.price}) {catalogue.summary(trick)}"))
    owned += [Row(own.name, f"(custom) {own.text}") for own in who.custom_tricks]
    now, later = [], []
    for trick, lacking in result.for_sale:
        label = f"{trick.name} · {trick.sp} SP"
        if lacking:
            later.append(Row(label, f"{catalogue.summary(trick)} Needs {series(lacking)}."))
        else:
            now.append(Row(label, catalogue.summary(trick)))
    line = f"{who.name} owns {count(len(owned), 'trick')}, and can buy {len(now)} now with {who.sp} SP."
    sections = [Section("Owned", owned), Section("Can buy now", now), Section("Not yet", later)]
    return listing(line, f"{who.name}'s tricks", sections, Page(result.page, "trick list", who.id))


@card
def _played(result: tricks.TrickPlayed) -> Message:
    used = next(event for event in result.events if isinstance(event, events.TrickUsed))
    others = [event for event in result.events if event is not used]
    if not isinstance(used, events.Declared):
        return notice(f"{result.who} uses {describe(used)}", describe_all(others))
    reached = series(dict.fromkeys(one.who for one in others if isinstance(one, events.Done) and one.who != result.who))
    message = notice(
        f"{result.who} uses {used.trick}{f' on {reached}' if reached else ''}.",
        [*filter(None, [used.text]), *map(without_its_name, others), *[f"Paid {used.cost}."] * bool(used.cost)],
    )
    message.footer = " · ".join(filter(None, [message.footer, *dice_notes(result.dice)]))
    return message


card_line(tricks.ChoiceMade, lambda r: f"{r.who}'s {r.trick} will drop the Bane of {r.choice}, if the attack has it.")
card_line(trick_shop.TypeChosen, lambda r: f"{r.who} chooses {r.kind} for {r.trick}, at no cost.")
card_line(
    trick_shop.TrickRefunded,
    lambda r: f"{r.character.name} gives up {r.trick} for {r.sp} SP, and has {r.character.sp}.",
)
