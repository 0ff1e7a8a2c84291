"""Wounds, rest and effects that come from a command and not from a roll."""

from typing import Annotated

from bot.commands import lookup
from bot.commands.common import effects, gm
from bot.commands.d6 import D6Context, views
from bot.commands.d6.views import D6Result, WoundView
from bot.commands.options import Anyone
from bot.engine.messages import Result
from rules.d6 import wounds
from rules.d6.codes import Code
from rules.d6.fighters import CONDITION_BONUS, Effect


class Wounded(D6Result):
    wound: WoundView


class Rested(Result):
    pass


@gm.DAMAGE
def hurt(ctx: D6Context, who: Anyone, amount: gm.Amount) -> None:
    wound = wounds.wound(ctx.world, found := lookup.anyone(ctx, who), amount, ctx.dice)
    views.record(ctx, found, [wound.stubbornness], {"wounds taken": 1})
    views.announce(ctx, found, lambda viewer: Wounded(viewer.wound(found, wound)))


@gm.REST
def rest(ctx: D6Context) -> None:
    wounds.rest(ctx.world)
    ctx.announce(Rested())


@effects.ADD
def add_effect(
    ctx: D6Context,
    name: effects.EffectName,
    who: effects.Bearer = None,
    bonus: Annotated[Code | None, effects.BONUS] = None,
    incoming: effects.Incoming = None,
    rounds: effects.Rounds = None,
) -> None:
    name = effects.proper_name(ctx, name, has_numbers=bonus is not None)
    bonus = CONDITION_BONUS.get(name, 0) if bonus is None else bonus
    effects.add(ctx, Effect(name=name, bonus=bonus, incoming=bool(incoming)), who, rounds)
