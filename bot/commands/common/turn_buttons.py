"""The buttons of the turn card. Each names its turn, and is stale once that turn is over."""

from bot.commands import lookup, menus, turn_cards
from bot.commands.common import attacks, fights
from bot.engine.context import Context
from bot.engine.messages import Button, Choice, Menu
from rules import Refusal
from rules.combatant import Combatant
from rules.turns import Fight


def running(ctx: Context, fight_id: str, turn: str) -> Fight:
    fight = ctx.world.fights.get(int(fight_id))
    if fight is None:
        raise Refusal("That fight is over.")
    if fight.turn != int(turn):
        raise Refusal(f"That turn is over. {turn_cards.whose_turn(ctx, fight)} /fight status shows its card.")
    return fight


def movers(ctx: Context, fight: Fight) -> list[Combatant]:
    """Those whose turn it is and for whom the presser may act: their own character, if they have one there."""
    acting = [ctx.world[who] for who in fight.acting]
    found = [who for who in acting if lookup.owns(ctx, who)] or [who for who in acting if ctx.is_gm]
    if not found:
        raise Refusal(f"{turn_cards.whose_turn(ctx, fight)} These buttons are for whoever is acting, or a GM.")
    return list(found)


def target_choices(ctx: Context, attacker: Combatant) -> list[Choice]:
    fight = ctx.world.fight_of(attacker)
    around = ctx.world.members(fight) if fight else filter(lookup.on_stage, ctx.world.everyone())
    standing = [who for who in around if not who.down and who.id != attacker.id]
    if not standing:
        raise Refusal("There is nobody standing to pick. A GM can use /npc add, or /fight end.")
    standing.sort(key=lambda who: (who.side == attacker.side, who.id != attacker.last_target, who.id))
    return [Choice(who.name, str(who.id), who.health + ", ally" * (who.side == attacker.side)) for who in standing]


def end_turn(ctx: Context, fight_id: str, turn: str) -> None:
    fights.end_turn(ctx, running(ctx, fight_id, turn))


def targets(ctx: Context, fight_id: str, turn: str, attacker_id: str, page: str) -> None:
    fight = running(ctx, fight_id, turn)
    able = [lookup.controlled(ctx, int(attacker_id))] if int(attacker_id) else movers(ctx, fight)
    if len(able) > 1:
        choices = [Choice(who.name, str(who.id), who.health) for who in able]
        menu, attacker = Menu("Who attacks?", "attacker", (fight_id, turn), choices), 0
    else:
        attacker, choices = able[0].id, target_choices(ctx, able[0])
        menu = Menu(f"Who does {able[0].name} attack?", "strike", (fight_id, turn, attacker), choices)
    menus.offer(ctx, menu, Button("", "targets", (fight_id, turn, attacker)), int(page))


def attacker(ctx: Context, fight_id: str, turn: str, chosen: str) -> None:
    targets(ctx, fight_id, turn, chosen, "0")


def strike(ctx: Context, fight_id: str, turn: str, attacker_id: str, target_id: str) -> None:
    running(ctx, fight_id, turn)
    ctx.game.strike(ctx, [lookup.controlled(ctx, int(attacker_id))], lookup.still_there(ctx, int(target_id)))


async def repeat(ctx: Context, fight_id: str, turn: str) -> None:
    fight = running(ctx, fight_id, turn)
    last = ctx.fight_channels[fight.id].last_attacks if fight.id in ctx.fight_channels else {}
    able = [who for who in movers(ctx, fight) if who.id in last]
    if not able:
        raise Refusal("You have no attack to repeat in this fight yet. Press Attack.")
    freshest = min(able, key=lambda who: fight.actions.get(who.id, 0))
    await attacks.again(ctx, str(last[freshest.id]), freshest.id)
