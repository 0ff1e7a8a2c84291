"""`/trick buy`, `refund`, `custom` and `list`, and `/gm rename-trick`."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated

from bot.commands import acting, lookup
from bot.commands.cybercore import CyberContext
from bot.commands.cybercore.options import SKILL, all_tricks, chosen_character, custom_tricks, described
from bot.commands.options import Whose
from bot.engine import Choice, Command, Does, Option, Result, Who
from rules.cybercore import Character, Cybercore
from rules.cybercore.tables import SkillName
from rules.cybercore.tricks import buying, naming
from rules.cybercore.tricks.naming import name_of
from rules.cybercore.tricks.state import CustomTrick, Purchase
from rules.cybercore.tricks.table import TRICKS, Trick


class TrickBought(Result):
    world: Cybercore
    character: Character
    purchase: Purchase | CustomTrick


class TypeChosen(Result):
    who: str
    kind: str
    trick: str


class TrickRefunded(Result):
    character: Character
    trick: str
    sp: int


class TrickList(Result):
    world: Cybercore
    character: Character
    for_sale: dict[str, list[str]]
    """By slug, what the character still needs."""
    page: int


class TrickRenamed(Result):
    old: str
    new: str
    trick: Trick


def _for_sale(ctx: CyberContext, character: Character) -> dict[str, list[str]]:
    unowned = (trick for trick in TRICKS.values() if buying.can_buy_more(character, trick))
    return {trick.slug: buying.lacks(ctx.world, character, trick) for trick in unowned}


def _to_buy(ctx: CyberContext) -> Iterable[Choice]:
    """Those that can be bought now come first."""
    lacking = _for_sale(ctx, chosen_character(ctx))
    return described(ctx, (TRICKS[slug] for slug in sorted(lacking, key=lambda slug: len(lacking[slug]))))


def _owned(ctx: CyberContext) -> Iterable[Choice]:
    return [*described(ctx, (TRICKS[own.slug] for own in chosen_character(ctx).tricks)), *custom_tricks(ctx)]


def _choices(ctx: CyberContext) -> Iterable[str]:
    trick = naming.find_trick(ctx.world, ctx.filled_in("trick") or "")
    kinds = buying.unchosen_types(ctx.world, chosen_character(ctx), trick).values()
    bases = [name_of(ctx.world, TRICKS[slug]) for slug in trick.after if trick.lifts_limit]
    return [*bases, *(kind for some in kinds for kind in some)]


@Command("trick buy", "Buy a trick with SP", Who.PLAYER, Does.CHANGE)
def buy(
    ctx: CyberContext,
    trick: Annotated[str, Option("The trick", _to_buy)],
    skill: Annotated[
        SkillName | None, replace(SKILL, description="The skill to buy it through; your best by default")
    ] = None,
    choice: Annotated[str | None, Option("Unblinking's trick, or Weapon Bond's damage type", _choices)] = None,
    character: Whose = None,
) -> None:
    world, who = ctx.world, acting.character(ctx, character)
    found = naming.find_trick(world, trick)
    if who.owns(found.slug) and (kind := buying.choose_primary_type(world, who, found, choice)):
        ctx.announce(TypeChosen(who.name, kind, name_of(world, found)))
    else:
        ctx.announce(TrickBought(world, who, buying.buy(world, who, found, skill, choice)))


@Command("trick custom", "Buy a trick that Trusty does not know", Who.EDITOR, Does.CHANGE)
def custom(
    ctx: CyberContext,
    name: Annotated[str, "The trick's name"],
    sp: Annotated[int, "Its cost"],
    text: Annotated[str, Option("What it does; using it posts this", longest=1000)],
    character: Whose = None,
) -> None:
    who = acting.character(ctx, character)
    ctx.announce(TrickBought(ctx.world, who, buying.buy_custom(ctx.world, who, name, sp, text)))


@Command("trick refund", "Give a trick back for its SP", Who.EDITOR, Does.CHANGE)
def refund(
    ctx: CyberContext,
    trick: Annotated[str, Option("One of your tricks", _owned)],
    choice: Annotated[str | None, Option("Which Unblinking; the later one by default", _choices)] = None,
    character: Whose = None,
) -> None:
    who = acting.character(ctx, character)
    found = naming.find_own(ctx.world, who, trick)
    buying.refund(ctx.world, who, found, choice)
    ctx.announce(
        TrickRefunded(who, found.name if isinstance(found, CustomTrick) else name_of(ctx.world, found), found.sp)
    )


@Command(
    "trick list", "Show what you own, what you can buy, and what the rest still need", Who.PLAYER, Does.READ, paged=True
)
def catalogue(ctx: CyberContext, character: Whose = None) -> None:
    who = lookup.character(ctx, character)
    ctx.reply(TrickList(ctx.world, who, _for_sale(ctx, who), ctx.request.page))


@Command("gm rename-trick", "Cybercore: give a trick another name", Who.GM, Does.CHANGE)
def rename(
    ctx: CyberContext,
    trick: Annotated[str, Option("The trick", all_tricks)],
    name: Annotated[str, "Its name at your table"],
) -> None:
    found = naming.find_trick(ctx.world, trick)
    ctx.announce(TrickRenamed(name_of(ctx.world, found), naming.rename(ctx.world, found, name), found))
