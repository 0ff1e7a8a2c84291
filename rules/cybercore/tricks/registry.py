"""Every trick's hooks, and the fixed order in which they run: stage by stage, and in the table's order within each."""

from rules.cybercore.plan import Plan
from rules.cybercore.shot import Shot, Strike
from rules.cybercore.tricks import aiming, damage, maneuvers, reactions, squad
from rules.cybercore.tricks.hooks import Hooks
from rules.cybercore.tricks.table import TRICKS

_WRITTEN = maneuvers.HOOKS | aiming.HOOKS | squad.HOOKS | reactions.HOOKS | damage.HOOKS
HOOKS = dict.fromkeys(TRICKS, Hooks()) | _WRITTEN

_ROWS = [(TRICKS[slug], hooks) for slug, hooks in HOOKS.items()]
_PLANNING = [
    *((trick, hooks.add) for trick, hooks in _ROWS if hooks.add),
    *((trick, hooks.waive) for trick, hooks in _ROWS if hooks.waive),
    *((trick, hooks.trade) for trick, hooks in _ROWS if hooks.trade),
]
_FIRED = [(trick, hooks.fired) for trick, hooks in _ROWS if hooks.fired]
_LANDED = [(trick, hooks.landed) for trick, hooks in _ROWS if hooks.landed]


def shape_plan(shot: Shot, plan: Plan) -> None:
    for trick, hook in _PLANNING:
        hook(trick, shot, plan)


def fired(shot: Shot, plan: Plan) -> None:
    for trick, hook in _FIRED:
        hook(trick, shot, plan)


def landed(shot: Shot, strike: Strike) -> None:
    for trick, hook in _LANDED:
        hook(trick, shot, strike)
