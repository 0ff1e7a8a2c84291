"""Using a trick, alone or with an attack: the same checks and the same payment for every row of the table."""

from collections.abc import Iterator

from rules.conduct import Conduct
from rules.cybercore.fighters import Character, Npc
from rules.cybercore.plan import Order
from rules.cybercore.tricks import requirements
from rules.cybercore.tricks.hooks import Use
from rules.cybercore.tricks.naming import name_of
from rules.cybercore.tricks.registry import HOOKS
from rules.cybercore.tricks.table import TRICKS, Trick
from rules.cybercore.world import Cybercore
from rules.refusal import Refusal, Remedy
from rules.turns import Fight
from rules.wording import series


def use_action(use: Use, *, continuing: bool = False) -> None:
    """Use a trick that is an action of its own. `continuing` says that it follows another in one command."""
    character = use.character
    for effect in character.effects:
        if effect.needs_focus and effect.trick == use.trick.slug and effect.target in [who.id for who in use.targets]:
            raise Refusal(f"{character.name} is using {use.name} on that target already.", Remedy("use", "attack"))
    for target in use.targets:
        use.world.check_target(character, target, use.conduct)
    use.world.take_action(character, use.trick.actions or 0, use.conduct, attacking=continuing)
    _apply(use)


def _apply(use: Use) -> None:
    world, character, trick = use.world, use.character, use.trick
    if trick.kind == "passive":
        raise Refusal(f"{use.name} works by itself, so there is nothing to use. {trick.book}")
    if obstacle := requirements.obstacle(world, character, trick):
        # Not even a GM can force what would have no fight to count by, or no weapon to act on.
        no_fight = character.fight is None and (trick.fight or trick.limit)
        if no_fight or (requirements.weapon_need(trick) and character.equipped is None):
            raise obstacle
        use.conduct.refuse(str(obstacle), obstacle.remedy)
    if trick.kind == "action" and trick.target and len(use.targets) != 1:
        raise Refusal(f"{use.name} needs one target that Trusty tracks. Name it with target.")
    requirements.spend(character, trick, world.fight_of(character))
    if hook := HOOKS[trick.slug].use:
        use.conduct.note(hook(use))


def declare(world: Cybercore, attacker: Character | Npc, order: Order, conduct: Conduct) -> int:
    """Use the tricks that come with an attack, and return what the attack itself then costs in Actions."""
    tricks = [TRICKS[slug] for slug in order.tricks]
    if len(order.targets) > 1 and not any(trick.target == "area" for trick in tricks):
        raise Refusal("An attack has one target, unless a trick covers an area. Name one.")
    if not tricks:
        return 1
    if not isinstance(attacker, Character):
        raise Refusal(f"{attacker.name} is an NPC, and has no tricks. Leave trick out.")
    forms = [trick for trick in tricks if trick.kind == "attack" and trick.actions is not None]
    if len(forms) > 1:
        raise Refusal(f"{series(name_of(world, trick) for trick in forms)} are each an attack. Use one at a time.")
    targets = [world[target] for target in order.targets]
    for index, trick in enumerate(sorted(tricks, key=lambda trick: trick.kind != "action")):
        use = Use(world, attacker, trick, targets if trick.target else [], conduct)
        if trick.kind == "action":
            use_action(use, continuing=index > 0)
        else:
            _use_in_attack(use, order)
    return (forms[0].actions or 0) if forms else 1


def _use_in_attack(use: Use, order: Order) -> None:
    _apply(use)
    if use.trick.trigger:
        _take_opening(use, order)
    if use.trick.reach and order.range not in (None, "short"):
        use.conduct.refuse(f"{use.name} works only at short range.", "Leave range out.")


def _take_opening(use: Use, order: Order) -> None:
    if not order.targets and order.tl is None and requirements.openings(use.world, use.character, use.trick):
        raise Refusal(f"{use.name} needs a target. Name one with target.")
    live = [
        own for own in requirements.openings(use.world, use.character, use.trick) if order.opening in (None, own.id)
    ]
    opening = next((own for own in reversed(live) if own.target is None or [own.target] == order.targets), None)
    if opening is None:
        against = " by that target" if live else ""
        use.conduct.refuse(f"{use.name} answers {use.trick.trigger}, and there is none{against} to answer this turn.")
        return
    use.character.openings.remove(opening)
    if opening.weapon not in (None, use.character.equipped):
        use.conduct.refuse(f"{use.name} uses the same weapon as the attack before it.", "Name that weapon.")
    if opening.range and order.range not in (None, opening.range):
        use.conduct.refuse(f"{use.name} keeps the range band, which was {opening.range}.", "Leave range out.")
    order.range = order.range or opening.range


def take_free_action(world: Cybercore, character: Character, action: str) -> str | None:
    """The name of a trick that makes this action an Extra Action just now, which is then spent."""
    fight = world.fight_of(character)
    for trick in (TRICKS[own.slug] for own in character.tricks):
        if trick.frees == action and not (fight and requirements.is_spent(character, trick, fight)):
            requirements.spend(character, trick, fight)
            return name_of(world, trick)
    return None


def turn_offers(world: Cybercore, fight: Fight) -> Iterator[tuple[Character, Trick, list[int]]]:
    """What the turn card should offer: to whom, which trick, and against whom."""
    for character in (who for who in world.members(fight) if isinstance(who, Character)):
        for trick in (TRICKS[own.slug] for own in character.tricks):
            hook = HOOKS[trick.slug].offer
            if hook and (targets := hook(world, character, fight)) and requirements.is_ready(world, character, trick):
                yield character, trick, targets
