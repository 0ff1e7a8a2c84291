"""`/effect`, in either game."""

from bot.commands import lookup, turn_cards
from bot.engine.context import Context
from bot.engine.messages import Notice
from rules import Refusal, names
from rules.combatant import Combatant
from rules.turns import Expiry

ROUNDS = range(1, 1000)
NUMBERS = frozenset({"boon", "bane", "boost", "bonus"})


def _name(ctx: Context, typed: str) -> str:
    """A condition's proper name, or else the name of a new effect. Numbers mean a new one unless it is spelled out."""
    conditions = ctx.game.conditions
    match = names.same_as if NUMBERS & ctx.request.options.keys() else names.matching
    return names.pick(typed, conditions, "condition") if match(typed, conditions) else names.clean(typed)


def _bearer(ctx: Context, typed: str | None) -> Combatant:
    return lookup.anyone(ctx, typed) if typed and ctx.is_gm else lookup.actor(ctx, typed)


def add(ctx: Context, name: str, who: str | None, rounds: int | None) -> None:
    bearer = _bearer(ctx, who)
    effect, fight = ctx.game.make_effect(ctx, _name(ctx, name)), ctx.world.fight_of(bearer)
    if rounds is not None:
        if rounds not in ROUNDS:
            raise Refusal(f"rounds runs from {ROUNDS[0]} to {ROUNDS[-1]}. Leave it out for an effect with no end.")
        effect.until = Expiry.after_rounds(fight, rounds)
    effect.imposed = ctx.is_gm
    if not ctx.is_gm and any(old.imposed and names.key(old.name) == names.key(effect.name) for old in bearer.effects):
        raise Refusal(f"{bearer.name} already has {effect.name}, and only a GM can change it.")
    bearer.add_effect(effect)
    meaning = ctx.game.conditions.get(effect.name)
    ctx.announce_about(
        bearer, Notice(f"{bearer.name} now has {turn_cards.describe(effect, fight)}.", [meaning] if meaning else [])
    )


def remove(ctx: Context, name: str, who: str | None) -> None:
    bearer = _bearer(ctx, who)
    known = bearer.effects if ctx.is_gm else bearer.seen_effects
    name = names.pick(name, (effect.name for effect in known), f"effect on {bearer.name}")
    if not bearer.drop_effects(lambda effect: effect.name == name and (ctx.is_gm or not effect.imposed)):
        raise Refusal(f"Only a GM can remove {name} from {bearer.name}. Ask one.")
    ctx.announce_about(bearer, Notice(f"{bearer.name} no longer has {name}."))
