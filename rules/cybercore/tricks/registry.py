"""The built-in tricks' hooks that are in play, which run in the catalogue's order."""

from rules.cybercore.catalogue.entry import Ability
from rules.cybercore.plan import Plan
from rules.cybercore.playing.situation import Fighter
from rules.cybercore.shot import Shot, Strike
from rules.cybercore.tricks.builtin import HOOKS
from rules.cybercore.tricks.hooks import Hooks
from rules.cybercore.world import Cybercore

_NONE = Hooks()
_WATCHERS = [key for key, hooks in HOOKS.items() if hooks.watches_others]


def hooks_of(trick: Ability) -> Hooks:
    """A GM's trick that replaces one of ours has only its own rules."""
    return HOOKS.get(trick.key, _NONE) if trick.origin == "built in" else _NONE


def in_play(shot: Shot) -> list[tuple[Ability, Hooks]]:
    """The tricks that the attacker owns, declares or has an effect of, and any that watch attacks on a combatant."""
    attacker = shot.attacker
    if not (shot.target or shot.declared or attacker.tricks or attacker.effects):
        return []
    keys = {*shot.declared, *(own.slug for own in attacker.tricks), *(effect.trick for effect in attacker.effects)}
    keys.update(_WATCHERS if shot.target else ())
    return [(trick, hooks_of(trick)) for trick in shot.world.catalogue.in_order(HOOKS.keys() & keys)]


def fired(shot: Shot, plan: Plan) -> None:
    for trick, hooks in in_play(shot):
        if hooks.fired:
            hooks.fired(trick, shot, plan)


def landed(shot: Shot, strike: Strike) -> None:
    for trick, hooks in in_play(shot):
        if hooks.landed:
            hooks.landed(trick, shot, strike)


def hamper(world: Cybercore, sought: Fighter, skill: str, plan: Plan) -> None:
    for trick in world.catalogue.in_order(effect.trick for effect in sought.effects if effect.trick):
        if hook := hooks_of(trick).sought:
            hook(trick, skill, plan)
