"""The options that commands of both games share, and their autocomplete."""

from collections.abc import Iterable
from typing import Annotated

from bot.commands import lookup
from bot.commands.game import Context
from bot.engine import Choice, Option


def own_characters(ctx: Context) -> Iterable[str]:
    return [character.name for character in ctx.world.characters.values() if lookup.controls(ctx, character)]


def actors(ctx: Context) -> Iterable[str]:
    return lookup.all_names(ctx).values() if ctx.is_gm else own_characters(ctx)


def characters(ctx: Context) -> Iterable[str]:
    return lookup.character_names(ctx).values()


def targets(ctx: Context) -> Iterable[Choice]:
    """Those still standing come first, and enemies before allies."""
    known = [who for who in ctx.world.everyone() if lookup.on_stage(who)]
    known.sort(key=lambda who: (who.down, who.side == "ally"))
    return [Choice(who.name, who.name, who.health) for who in known]


Whose = Annotated[str | None, Option("Another of your characters; a GM may name anyone", actors)]
Force = Annotated[bool, Option("GM: go ahead although the rules say no", gm_only=True)]
Anyone = Annotated[str, Option("A character or an NPC", actors)]
Say = Annotated[str | None, Option("A line of narration for the card", longest=1000)]
