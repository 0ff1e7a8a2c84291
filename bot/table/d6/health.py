"""Wounds, rest and effects that come from a command and not from a roll."""

from bot.table.d6 import D6Act, views
from bot.table.d6.views import D6Result, Passage
from rules.d6 import D6, Character, Npc, wounds
from rules.d6.codes import Code
from rules.d6.fighters import CONDITION_BONUS, Effect
from rules.model import Form


def hurt(act: D6Act, who: Character | Npc, amount: int) -> None:
    wound = wounds.wound(act.world, who, amount, act.dice)
    views.record(act, who, [wound.stubbornness], {"wounds taken": 1})
    line = f"{who.name} takes a wound and is {who.health}."
    views.tell(
        act, who, lambda viewer: D6Result(line, [Passage(f"{who.name} · wound", False, viewer.wound(who, wound))])
    )


def rest(world: D6) -> str:
    wounds.rest(world)
    return "The wounds of the living are healed."


class EffectForm(Form):
    bonus: Code | None = None
    incoming: bool | None = None


def make_effect(act: D6Act, name: str) -> Effect:
    given = act.form(EffectForm, "name", "who", "rounds").given()
    return Effect.model_validate({"name": name, "bonus": CONDITION_BONUS.get(name, 0), **given})
