"""Wounds, rest and effects that come from a command and not from a roll."""

from bot.commands.d6 import D6Context, views
from bot.commands.d6.views import D6Result, Passage
from rules.d6 import D6, Character, Npc, wounds
from rules.d6.codes import Code
from rules.d6.fighters import CONDITION_BONUS, Effect
from rules.model import Form


def hurt(ctx: D6Context, who: Character | Npc, amount: int) -> None:
    wound = wounds.wound(ctx.world, who, amount, ctx.dice)
    views.record(ctx, who, [wound.stubbornness], {"wounds taken": 1})
    line = f"{who.name} takes a wound and is {who.health}."
    views.tell(
        ctx, who, lambda viewer: D6Result(line, [Passage(f"{who.name} · wound", False, viewer.wound(who, wound))])
    )


def rest(world: D6) -> str:
    wounds.rest(world)
    return "The wounds of the living are healed."


class EffectForm(Form):
    bonus: Code | None = None
    incoming: bool | None = None


def make_effect(ctx: D6Context, name: str) -> Effect:
    given = ctx.form(EffectForm, "name", "who", "rounds").given()
    return Effect.model_validate({"name": name, "bonus": CONDITION_BONUS.get(name, 0), **given})
