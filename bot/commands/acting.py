"""Acting for a combatant: looking them up, and then settling any decision that they have left open."""

from bot.commands import lookup
from bot.commands.lookup import C, ContextOf, N


def actor(ctx: ContextOf[C, N], typed: str | None) -> C | N:
    ctx.game.referee(ctx).settle(who := lookup.actor(ctx, typed))
    return who


def character(ctx: ContextOf[C, N], typed: str | None) -> C:
    ctx.game.referee(ctx).settle(who := lookup.character(ctx, typed))
    return who


def by_id(ctx: ContextOf[C, N], who_id: int) -> C | N:
    ctx.game.referee(ctx).settle(who := lookup.controlled(ctx, who_id))
    return who
