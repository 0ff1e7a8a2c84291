"""The three maneuvers, which are ways of firing."""

from rules.cybercore import events
from rules.cybercore.effects import FIXATED, Effect
from rules.cybercore.plan import Modifier, Plan, total
from rules.cybercore.shot import Shot
from rules.cybercore.tricks.hooks import Hooks, Use
from rules.cybercore.tricks.naming import name_of
from rules.cybercore.tricks.table import Trick
from rules.events import Event, FocusEnded
from rules.turns import Expiry


def _switch_fire(use: Use) -> Event:
    weapon = use.weapon
    weapon.set_single_fire(not weapon.single_fire)
    return events.FireModeSwitched(use.name, weapon.name, weapon.single_fire, weapon.shots_left)


def _one_hit_less(trick: Trick, shot: Shot, plan: Plan) -> None:
    if shot.weapon and shot.weapon.single_fire and not shot.weapon.melee_grip and total(plan.hits) > 1:
        plan.hits.append(Modifier(name_of(shot.world, trick), -1))


def _spray(use: Use) -> Event:
    if use.weapon.single_fire:
        use.conduct.refuse(f"{use.name} needs burst fire, and {use.weapon.name} is on single fire.", "Switch it back.")
    if fight := use.world.fight_of(use.character):
        use.character.add_effect(Effect(name=FIXATED, until=Expiry.next_turn(fight, use.character.id, "turn_start")))
    return events.Sprayed(use.name, use.character.name)


def _spray_wildly(trick: Trick, shot: Shot, plan: Plan) -> None:
    if shot.declares(trick) and shot.world.house.spray_bane:
        plan.banes.append(Modifier(name_of(shot.world, trick), shot.world.house.spray_bane))


def _no_upgrade(trick: Trick, shot: Shot, plan: Plan) -> None:
    if shot.declares(trick):
        plan.upgrade = None


def _concentrate(use: Use) -> Event:
    (target,) = use.targets
    until = Expiry(at="fight_end")
    use.character.add_effect(use.effect(boon=1, target=target.id, weapon=use.weapon.id, needs_focus=True, until=until))
    return events.Concentrated(use.name, target.name)


def _climb_or_end(trick: Trick, shot: Shot, plan: Plan) -> None:
    if applied := shot.effects(trick):
        applied[0].boon = min(applied[0].boon + 1, shot.world.house.concentrated_fire_max)
    elif shot.attacker.drop_effects(lambda effect: effect.trick == trick.slug):
        plan.events.append(FocusEnded(name_of(shot.world, trick)))


HOOKS = {
    "single-shot": Hooks(use=_switch_fire, add=_one_hit_less),
    "spray-and-pray": Hooks(use=_spray, add=_spray_wildly, waive=_no_upgrade),
    "concentrated-fire": Hooks(use=_concentrate, fired=_climb_or_end),
}
