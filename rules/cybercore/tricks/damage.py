"""Passives that make a hit worse."""

from rules.cybercore import events
from rules.cybercore.plan import Modifier, Plan, Upgrade
from rules.cybercore.shot import Shot, Strike
from rules.cybercore.tricks import requirements
from rules.cybercore.tricks.hooks import Hooks
from rules.cybercore.tricks.naming import name_of
from rules.cybercore.tricks.table import Trick

PUSH_FROM = 90


def _may_push(trick: Trick, shot: Shot, plan: Plan) -> None:
    if (owner := shot.owner_of(trick)) and requirements.is_ready(shot.world, owner, trick):
        plan.upgrade = Upgrade(trick.slug, name_of(shot.world, trick), PUSH_FROM)


def _bond(trick: Trick, shot: Shot, plan: Plan) -> None:
    if (owner := shot.owner_of(trick)) and (weapon := shot.weapon) and requirements.suits(trick, owner, weapon):
        primary = owner.primary_types.get(weapon.id) or next(iter(weapon.damage_types), "")
        plan.hits.append(Modifier(f"{name_of(shot.world, trick)} {primary}".strip(), 1))


def _erode_grit(trick: Trick, shot: Shot, strike: Strike) -> None:
    target = shot.target
    if shot.owner_of(trick) and target and strike.verdict == "critical" and strike.wild and strike.wild.explosions:
        target.max_grit = max(target.max_grit - strike.wild.explosions, 0)
        target.grit = min(target.grit, target.max_grit)
        # The same event whatever Grit it had, since an NPC's is hidden.
        strike.events.append(events.GritEroded(name_of(shot.world, trick), strike.wild.explosions))


HOOKS = {
    "critical-push": Hooks(add=_may_push),
    "weapon-bond": Hooks(add=_bond),
    "grit-breaker": Hooks(landed=_erode_grit),
}
