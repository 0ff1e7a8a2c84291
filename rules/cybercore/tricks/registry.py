"""Every trick's hooks, and the fixed order in which they run: stage by stage, and in the table's order within each."""

from rules.cybercore.fighters import Character
from rules.cybercore.plan import Plan
from rules.cybercore.shot import Shot, Strike
from rules.cybercore.tricks import builtin
from rules.cybercore.tricks.hooks import Hooks
from rules.cybercore.tricks.table import TRICKS, Trick

HOOKS = dict.fromkeys(TRICKS, Hooks()) | builtin.HOOKS

_PLACE = {slug: place for place, slug in enumerate(TRICKS)}
_WATCHERS = [slug for slug, hooks in HOOKS.items() if hooks.watches_others]


def _in_play(shot: Shot) -> list[tuple[Trick, Hooks]]:
    """The tricks that the attacker owns, declares or has an effect of, and any that watch attacks on a combatant."""
    attacker = shot.attacker
    slugs = {*shot.order.tricks, *(effect.trick for effect in attacker.effects if effect.trick)}
    if isinstance(attacker, Character):
        slugs.update(own.slug for own in attacker.tricks)
    if shot.target:
        slugs.update(_WATCHERS)
    return [(TRICKS[slug], HOOKS[slug]) for slug in sorted(slugs, key=_PLACE.__getitem__)]


def shape_plan(shot: Shot, plan: Plan) -> None:
    in_play = _in_play(shot)
    for stage in range(3):
        for trick, hooks in in_play:
            if hook := (hooks.add, hooks.waive, hooks.trade)[stage]:
                hook(trick, shot, plan)


def fired(shot: Shot, plan: Plan) -> None:
    for trick, hooks in _in_play(shot):
        if hooks.fired:
            hooks.fired(trick, shot, plan)


def landed(shot: Shot, strike: Strike) -> None:
    for trick, hooks in _in_play(shot):
        if hooks.landed:
            hooks.landed(trick, shot, strike)
