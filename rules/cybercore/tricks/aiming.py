"""Tricks that shape the shooter's own next roll."""

from rules.cybercore import events, ladder
from rules.cybercore.effects import Effect
from rules.cybercore.plan import Modifier, Plan, total
from rules.cybercore.shot import Shot
from rules.cybercore.tricks import requirements
from rules.cybercore.tricks.hooks import Hooks, Use
from rules.cybercore.tricks.naming import name_of
from rules.cybercore.tricks.table import Trick
from rules.events import Event
from rules.refusal import Refusal, Remedy
from rules.turns import Expiry

GAP_CRITICAL_FROM = 90


def _prepare(use: Use, effect: Effect) -> None:
    if any(own.trick == effect.trick and own.weapon == effect.weapon for own in use.character.effects):
        raise Refusal(f"{use.character.name} has {use.name} ready already.", Remedy("use", "attack"))
    use.character.add_effect(effect)


def _used_up(trick: Trick, shot: Shot, plan: Plan) -> None:
    if applied := shot.effects(trick):
        shot.attacker.drop_effects(lambda effect: effect in applied)


def _aim(use: Use) -> Event:
    _prepare(use, use.effect(boon=1, weapon=use.weapon.id, until=Expiry(at="fight_end")))
    return events.Aimed(use.name, use.weapon.name)


def _see_clearly(trick: Trick, shot: Shot, plan: Plan) -> None:
    if shot.effects(trick) and (waived := plan.waive_banes("cover", "range")):
        plan.events.append(events.ModifiersWaived(name_of(shot.world, trick), waived))


def _settle(use: Use) -> Event:
    _prepare(use, use.effect(until=Expiry.this_turn(use.fight, use.character.id)))
    return events.Steadied(use.name)


def _drop_a_step(trick: Trick, shot: Shot, plan: Plan) -> None:
    if not shot.effects(trick):
        return
    name = name_of(shot.world, trick)
    if worst := max(plan.banes, key=lambda bane: bane.value, default=None):
        _take_steps(plan.banes, worst, 1)
    plan.events.append(events.BaneDropped(name, worst.source if worst else None))


def _take_steps(modifiers: list[Modifier], source: Modifier, steps: int) -> None:
    index = modifiers.index(source)
    modifiers[index : index + 1] = [source._replace(value=source.value - steps)] if source.value > steps else []


def _trade_a_boon(trick: Trick, shot: Shot, plan: Plan) -> None:
    if not shot.declares(trick):
        return
    name = name_of(shot.world, trick)
    plan.critical_from, plan.upgrade = GAP_CRITICAL_FROM, None
    if not plan.boons:
        shot.conduct.refuse(f"{name} needs a Boon to give up, and this attack has none.", "Attack without it.")
        return
    if plan.separate:
        givers = [min(plan.boons, key=lambda boon: ladder.smallest_die_steps(boon.value))]
    else:
        givers = plan.boons[::-1]
    owed = steps = ladder.smallest_die_steps(total(givers))
    paid_by = []
    for giver in givers:
        if taken := min(owed, giver.value):
            _take_steps(plan.boons, giver, taken)
            paid_by.append(giver.source)
            owed -= taken
    die = ladder.dice_for(steps)[0]
    plan.events.append(events.BoonTraded(name, die, paid_by, GAP_CRITICAL_FROM))


def _stay_hidden(trick: Trick, shot: Shot, plan: Plan) -> None:
    if (owner := shot.owner_of(trick)) and shot.weapon and not shot.weapon.melee_grip:
        plan.stays_hidden = requirements.is_ready(shot.world, owner, trick)


def _count_the_shot(trick: Trick, shot: Shot, plan: Plan) -> None:
    if not (owner := shot.owner_of(trick)) or not (fight := shot.world.fight_of(owner)):
        return
    name = name_of(shot.world, trick)
    requirements.spend(owner, trick, fight)
    if plan.stays_hidden:
        owner.add_effect(Effect(name=name, trick=trick.slug, until=Expiry(at="round_end", round=fight.round)))
        plan.events.append(events.StayedHidden(name, owner.name))
    elif owner.drop_effects(lambda effect: effect.trick == trick.slug):
        plan.events.append(events.SilenceBroken(name))


HOOKS = {
    "scoped-shot": Hooks(use=_aim, waive=_see_clearly, fired=_used_up),
    "steady-stance": Hooks(use=_settle, trade=_drop_a_step, fired=_used_up),
    "find-the-gap": Hooks(trade=_trade_a_boon),
    "silent-shot": Hooks(add=_stay_hidden, fired=_count_the_shot),
}
