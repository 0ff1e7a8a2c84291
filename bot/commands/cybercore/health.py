"""Damage, rest and effects that come from a command and not from an attack."""

from bot.commands.cybercore import CyberContext
from bot.engine.messages import Notice
from rules.cybercore import Character, Cybercore, Npc, damage
from rules.cybercore.bounds import Flat, Steps
from rules.cybercore.effects import CONDITION_NUMBERS, Effect
from rules.model import Form
from rules.wording import count


def hurt(ctx: CyberContext, who: Character | Npc, amount: int) -> None:
    taken = damage.deal_damage(ctx.world, who, amount)
    line = f"{who.name} takes {count(amount, 'Hit')} and is {who.health}."
    full = Notice(line, [str(taken)])
    ctx.announce_about(who, Notice(line) if ctx.conceals(who) else full, full)


def rest(world: Cybercore) -> str:
    damage.rest(world)
    return "HITS, Energy and ammunition are full."


class EffectForm(Form):
    boon: Steps | None = None
    bane: Steps | None = None
    boost: Steps | None = None
    bonus: Flat | None = None
    incoming: bool | None = None


def make_effect(ctx: CyberContext, name: str) -> Effect:
    given = ctx.form(EffectForm, "name", "who", "rounds").given()
    return Effect.model_validate({"name": name, **CONDITION_NUMBERS.get(name, {}), **given})
