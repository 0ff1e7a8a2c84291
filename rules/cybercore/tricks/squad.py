"""Calls to the squad. Each is an effect on the target, so it reaches every ally's roll with no hook."""

from rules.cybercore import events
from rules.cybercore.plan import Plan
from rules.cybercore.shot import Shot
from rules.cybercore.tricks.hooks import Hooks, Use
from rules.cybercore.tricks.naming import name_of
from rules.cybercore.tricks.table import Trick
from rules.events import Event
from rules.refusal import Refusal, Remedy
from rules.turns import Expiry


def _call_range(use: Use) -> Event:
    (target,), fight = use.targets, use.fight
    if target.fight != fight.id:
        raise Refusal(f"{target.name} is not in this fight.", Remedy("add", "combatant"))
    for who in use.world.members(fight):
        who.drop_effects(lambda effect: effect.trick == use.trick.slug)
    target.add_effect(use.effect(boost=1, incoming=True, until=Expiry(at="round_end", round=fight.round)))
    return events.RangeCalled(use.name, target.name)


def _mark(use: Use) -> Event:
    (target,) = use.targets
    for who in use.world.everyone():
        moved = who.drop_effects(lambda effect: (effect.trick, effect.source) == (use.trick.slug, use.character.id))
        if moved and who is target:
            raise Refusal(f"{use.character.name} has marked {target.name} already.", Remedy("use", "attack"))
    target.add_effect(use.effect(boon=1, incoming=True, until=Expiry(at="fight_end")))
    return events.Marked(use.name, target.name)


def _lock_on(trick: Trick, shot: Shot, plan: Plan) -> None:
    for effect in shot.effects():
        if effect.trick in trick.after and effect.source != shot.attacker.id:
            marker = shot.world.characters.get(effect.source or 0)
            if marker and marker.owns(trick.slug):
                plan.window_opener = f"{marker.name}'s {name_of(shot.world, trick)}"


HOOKS = {
    "range-card": Hooks(use=_call_range),
    "mark-of-focus": Hooks(use=_mark),
    "lock-on": Hooks(add=_lock_on, watches_others=True),
}
