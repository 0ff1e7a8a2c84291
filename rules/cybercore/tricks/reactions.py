"""Extra attacks, and the moments that offer them."""

from rules.cybercore import events
from rules.cybercore.effects import HIDDEN
from rules.cybercore.fighters import Character
from rules.cybercore.plan import Plan
from rules.cybercore.shot import Shot, Strike
from rules.cybercore.tricks import requirements
from rules.cybercore.tricks.hooks import Hooks, Use
from rules.cybercore.tricks.naming import name_of
from rules.cybercore.tricks.table import Trick
from rules.cybercore.world import Cybercore
from rules.events import Event
from rules.turns import Fight


def _extra_attack(use: Use) -> Event:
    return events.ExtraAttack(use.name, use.trick.energy, use.character.energy)


def _answer_the_approach(use: Use) -> Event:
    character, turn = use.character, use.fight.turn
    if any(target.side == character.side for target in use.targets):
        use.conduct.refuse(f"{use.name} works only against an enemy.", "Pick another target.")
    this_turn = {enemy: when for enemy, when in character.answered.items() if when == turn}
    character.answered = this_turn | {target.id: turn for target in use.targets}
    return _extra_attack(use)


def _enemies_on_the_move(world: Cybercore, character: Character, fight: Fight) -> list[int]:
    moving = [who for who in fight.acting if world[who].side != character.side and not world[who].down]
    return [enemy for enemy in moving if character.answered.get(enemy) != fight.turn]


def _no_boon_or_bane(trick: Trick, shot: Shot, plan: Plan) -> None:
    if shot.declares(trick) and (waived := [modifier.source for modifier in plan.boons + plan.banes]):
        plan.boons, plan.banes = [], []
        plan.events.append(events.ModifiersWaived(name_of(shot.world, trick), waived))


def _ignore_the_chaos(trick: Trick, shot: Shot, plan: Plan) -> None:
    if shot.declares(trick) and (waived := plan.waive_banes("shooter")):
        plan.events.append(events.ModifiersWaived(name_of(shot.world, trick), waived))


def _ally_is_hit(trick: Trick, shot: Shot, strike: Strike) -> None:
    victim = shot.target
    if strike.verdict == "miss" or not victim or victim.side == shot.attacker.side:
        return
    if victim.side == "ally" and (fight := shot.world.fight_of(victim)):
        for ally in shot.world.members(fight):
            if isinstance(ally, Character) and ally is not victim:
                requirements.open_for(shot.world, ally, trick, strike, target=shot.attacker.id)


def _target_falls(trick: Trick, shot: Shot, strike: Strike) -> None:
    if (owner := shot.owner_of(trick)) and strike.damage and strike.damage.downed:
        requirements.open_for(shot.world, owner, trick, strike, weapon=strike.plan.weapon, band=strike.plan.range)


def _follow_through(use: Use) -> Event:
    for target in use.targets:
        if target.has(HIDDEN):
            use.conduct.refuse(f"{use.name} needs a visible target, and {target.name} is Hidden.", "Pick another.")
    return _extra_attack(use)


HOOKS = {
    "combat-reflex": Hooks(use=_answer_the_approach, waive=_no_boon_or_bane, offer=_enemies_on_the_move),
    "vigilant-stance": Hooks(use=_extra_attack, waive=_ignore_the_chaos, landed=_ally_is_hit, watches_others=True),
    "follow-through": Hooks(use=_follow_through, landed=_target_falls),
}
