"""The hooks of the book's tricks, for what their rows cannot say."""

from rules.cybercore import events, ladder
from rules.cybercore.effects import FIXATED, HIDDEN, Effect
from rules.cybercore.fighters import Character
from rules.cybercore.plan import Modifier, Plan, Upgrade, total
from rules.cybercore.shot import Shot, Strike
from rules.cybercore.tricks import requirements
from rules.cybercore.tricks.hooks import Hooks, Use
from rules.cybercore.tricks.naming import name_of
from rules.cybercore.tricks.table import Trick
from rules.cybercore.world import Cybercore
from rules.events import Event, FocusEnded
from rules.refusal import Refusal, Remedy
from rules.turns import Expiry, Fight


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


# Tricks that shape the shooter's own next roll.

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


# Calls to the squad. Each is an effect on the target, so it reaches every ally's roll with no hook.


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


# Extra attacks, and the moments that offer them.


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


# Passives that make a hit worse.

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
    "single-shot": Hooks(use=_switch_fire, add=_one_hit_less),
    "spray-and-pray": Hooks(use=_spray, add=_spray_wildly, waive=_no_upgrade),
    "concentrated-fire": Hooks(use=_concentrate, fired=_climb_or_end),
    "scoped-shot": Hooks(use=_aim, waive=_see_clearly, fired=_used_up),
    "steady-stance": Hooks(use=_settle, trade=_drop_a_step, fired=_used_up),
    "find-the-gap": Hooks(trade=_trade_a_boon),
    "silent-shot": Hooks(add=_stay_hidden, fired=_count_the_shot),
    "range-card": Hooks(use=_call_range),
    "mark-of-focus": Hooks(use=_mark),
    "lock-on": Hooks(add=_lock_on, watches_others=True),
    "combat-reflex": Hooks(use=_answer_the_approach, waive=_no_boon_or_bane, offer=_enemies_on_the_move),
    "vigilant-stance": Hooks(use=_extra_attack, waive=_ignore_the_chaos, landed=_ally_is_hit, watches_others=True),
    "follow-through": Hooks(use=_follow_through, landed=_target_falls),
    "critical-push": Hooks(add=_may_push),
    "weapon-bond": Hooks(add=_bond),
    "grit-breaker": Hooks(landed=_erode_grit),
}
