"""The options that several of Cybercore's commands share, and their autocomplete."""

from collections.abc import Iterable
from typing import Annotated

from bot.commands import lookup
from bot.commands.cybercore import CyberContext
from bot.engine import Choice, Option
from rules.cybercore import Character
from rules.cybercore.bounds import Edge, Steps
from rules.cybercore.tables import SKILLS
from rules.cybercore.tricks import naming
from rules.cybercore.tricks.table import TRICKS, Trick


def chosen_character(ctx: CyberContext) -> Character:
    return lookup.character(ctx, ctx.filled_in("character"))


def held_weapons(ctx: CyberContext) -> Iterable[Choice]:
    character = chosen_character(ctx)
    return [
        Choice(weapon.name, weapon.name, f"familiarity {character.familiarity_with(weapon.id)}")
        for weapon in ctx.world.held(character)
    ]


def described(ctx: CyberContext, tricks: Iterable[Trick]) -> list[Choice]:
    return [Choice(name := naming.name_of(ctx.world, trick), name, trick.book) for trick in tricks]


def all_tricks(ctx: CyberContext) -> Iterable[Choice]:
    return described(ctx, TRICKS.values())


def active_tricks(ctx: CyberContext) -> Iterable[Choice]:
    owned = (TRICKS[own.slug] for own in chosen_character(ctx).tricks)
    return described(ctx, (trick for trick in owned if trick.kind != "passive"))


def custom_tricks(ctx: CyberContext) -> list[Choice]:
    return [Choice(own.name, own.name, own.text) for own in chosen_character(ctx).custom_tricks]


SKILL = Option("One of the 14 weapon skills, such as slug", lambda ctx: SKILLS)
HeldOrEquipped = Annotated[str | None, Option("One of your weapons; the equipped one by default", held_weapons)]
Boon = Annotated[Steps | None, "Steps of Boon"]
Bane = Annotated[Steps | None, "Steps of Bane"]
Boost = Annotated[Steps | None, "Boosts, each worth +5"]
StatedEdge = Annotated[Edge | None, "Roll two d100 and keep the higher or the lower"]
