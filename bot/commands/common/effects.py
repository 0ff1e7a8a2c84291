"""`/effect`, in either game."""

from collections.abc import Iterable, Mapping
from typing import Annotated

from pydantic import Field

from bot.commands import acting, lookup
from bot.commands.game import Context
from bot.commands.options import actors
from bot.engine import Choice, Command, Does, Option, Result, Who
from rules import Fight, Refusal, names
from rules.combatant import Combatant, Effect
from rules.turns import Expiry
from rules.world import AnyWorld


def _meanings(ctx: Context) -> Mapping[str, str]:
    return ctx.game.conditions(ctx.world, secrets=ctx.is_gm)


def _conditions(ctx: Context) -> Iterable[Choice]:
    return [Choice(name, name, meaning) for name, meaning in _meanings(ctx).items()]


def _borne(ctx: Context) -> Iterable[str]:
    return [effect.name for effect in lookup.actor(ctx, ctx.filled_in("who")).seen_effects]


ADD = Command("effect add", "Apply a condition or a named effect", Who.PLAYER, Does.CHANGE)
EffectName = Annotated[str, Option("A condition, or any name", _conditions)]
Bearer = Annotated[str | None, Option("The bearer; your character by default", actors)]
Incoming = Annotated[bool | None, "It applies to attacks on the bearer, and not to the bearer's own"]
Rounds = Annotated[int | None, Field(ge=1, le=999), "How many rounds it lasts; until removed by default"]
BONUS = Option("A flat number such as +5 in Cybercore, or a die code such as -1D in D6", type=str)


class EffectAdded(Result):
    bearer: str
    effect: Effect
    fight: Fight | None
    world: AnyWorld
    meaning: str | None


class EffectRemoved(Result):
    bearer: str
    name: str


def proper_name(ctx: Context, typed: str, *, has_numbers: bool) -> str:
    """A condition's, or else the name of a new effect. Numbers mean a new one unless it is spelled out."""
    conditions, match = _meanings(ctx), names.same_as if has_numbers else names.matching
    return names.pick(typed, conditions, "condition") if match(typed, conditions) else names.clean(typed)


def _bearer(ctx: Context, typed: str | None) -> Combatant:
    return lookup.anyone(ctx, typed) if typed and ctx.is_gm else acting.actor(ctx, typed)


def add(ctx: Context, effect: Effect, who: str | None, rounds: int | None) -> None:
    bearer = _bearer(ctx, who)
    fight = ctx.world.fight_of(bearer)
    effect.until, effect.imposed = Expiry.after_rounds(fight, rounds) if rounds else None, ctx.is_gm
    if not ctx.is_gm and any(old.imposed and names.key(old.name) == names.key(effect.name) for old in bearer.effects):
        raise Refusal(f"{bearer.name} already has {effect.name}, and only a GM can change it. Ask one.")
    bearer.add_effect(effect)
    ctx.announce_about(bearer, EffectAdded(bearer.name, effect, fight, ctx.world, _meanings(ctx).get(effect.name)))


@Command("effect remove", "End an effect", Who.PLAYER, Does.CHANGE)
def remove(ctx: Context, name: Annotated[str, Option("The effect", _borne)], who: Bearer = None) -> None:
    bearer = _bearer(ctx, who)
    known = bearer.effects if ctx.is_gm else bearer.seen_effects
    name = names.pick(name, (effect.name for effect in known), f"effect on {bearer.name}")
    if not bearer.drop_effects(lambda effect: effect.name == name and (ctx.is_gm or not effect.imposed)):
        raise Refusal(f"Only a GM can remove {name} from {bearer.name}. Ask one.")
    ctx.announce_about(bearer, EffectRemoved(bearer.name, name))
