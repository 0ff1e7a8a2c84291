"""The buttons of the turn card. Each names its turn, and is stale once that turn is over."""

from bot.table import lookup, menus, turn_cards
from bot.table.act import AnyAct
from bot.table.common import attacks, fights
from bot.table.results import Button, Choice, Menu
from rules import Refusal
from rules.combatant import Combatant
from rules.turns import Fight


def running(act: AnyAct, fight_id: str, turn: str) -> Fight:
    fight = act.world.fights.get(int(fight_id))
    if fight is None:
        raise Refusal("That fight is over.")
    if fight.turn != int(turn):
        raise Refusal(f"That turn is over. {turn_cards.whose_turn(act, fight)} /fight status shows its card.")
    return fight


def movers(act: AnyAct, fight: Fight) -> list[Combatant]:
    """Those whose turn it is and for whom the presser may act: their own character, if they have one there."""
    acting = [act.world[who] for who in fight.acting]
    found = [who for who in acting if lookup.owns(act, who)] or [who for who in acting if act.is_gm]
    if not found:
        raise Refusal(f"{turn_cards.whose_turn(act, fight)} These buttons are for whoever is acting, or a GM.")
    return list(found)


def target_choices(act: AnyAct, attacker: Combatant) -> list[Choice]:
    fight = act.world.fight_of(attacker)
    around = act.world.members(fight) if fight else filter(lookup.on_stage, act.world.everyone())
    standing = [who for who in around if not who.down and who.id != attacker.id]
    if not standing:
        raise Refusal("There is nobody standing to pick. A GM can use /npc add, or /fight end.")
    standing.sort(key=lambda who: (who.side == attacker.side, who.id != attacker.last_target, who.id))
    return [Choice(who.name, str(who.id), who.health + ", ally" * (who.side == attacker.side)) for who in standing]


def end_turn(act: AnyAct, fight_id: str, turn: str) -> None:
    fights.end_turn(act, running(act, fight_id, turn))


def targets(act: AnyAct, fight_id: str, turn: str, attacker_id: str, page: str) -> None:
    fight = running(act, fight_id, turn)
    able = [lookup.controlled(act, int(attacker_id))] if int(attacker_id) else movers(act, fight)
    if len(able) > 1:
        choices = [Choice(who.name, str(who.id), who.health) for who in able]
        menu, attacker = Menu("Who attacks?", "attacker", (fight_id, turn), choices), 0
    else:
        attacker, choices = able[0].id, target_choices(act, able[0])
        menu = Menu(f"Who does {able[0].name} attack?", "strike", (fight_id, turn, attacker), choices)
    menus.offer(act, menu, Button("", "targets", (fight_id, turn, attacker)), int(page))


def attacker(act: AnyAct, fight_id: str, turn: str, chosen: str) -> None:
    targets(act, fight_id, turn, chosen, "0")


def strike(act: AnyAct, fight_id: str, turn: str, attacker_id: str, target_id: str) -> None:
    running(act, fight_id, turn)
    act.game.strike(act, [lookup.controlled(act, int(attacker_id))], lookup.still_there(act, int(target_id)))


async def repeat(act: AnyAct, fight_id: str, turn: str) -> None:
    fight = running(act, fight_id, turn)
    last = act.venues[fight.id].last_attacks if fight.id in act.venues else {}
    able = [who for who in movers(act, fight) if who.id in last]
    if not able:
        raise Refusal("You have no attack to repeat in this fight yet. Press Attack.")
    freshest = min(able, key=lambda who: fight.actions.get(who.id, 0))
    await attacks.again(act, str(last[freshest.id]), freshest.id)
