"""The buttons of the turn card. Each names its turn, and is stale once that turn is over."""

from bot.commands import acting, lookup, menus, turn_cards
from bot.commands.common import attacks, fights
from bot.commands.game import Context
from bot.engine.command import Does, Who, button
from bot.engine.messages import Button, Choice, Menu
from rules import Refusal
from rules.combatant import Combatant
from rules.turns import Fight


def running(ctx: Context, fight_id: int, turn: int) -> Fight:
    fight = ctx.world.fights.get(fight_id)
    if fight is None:
        raise Refusal("That fight is over.")
    if fight.turn != turn:
        raise Refusal(f"That turn is over. {turn_cards.whose_turn(ctx, fight)} /fight status shows its card.")
    return fight


def movers(ctx: Context, fight: Fight) -> list[Combatant]:
    """Those whose turn it is and for whom the presser may act: their own character, if they have one there."""
    up = [ctx.world[who] for who in fight.acting]
    found = [who for who in up if lookup.owns(ctx, who)] or [who for who in up if ctx.is_gm]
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


@button("end-turn", Who.PLAYER, Does.CHANGE)
def end_turn(ctx: Context, fight_id: int, turn: int) -> None:
    fights.end_turn(ctx, running(ctx, fight_id, turn))


@button("targets", Who.PLAYER, Does.READ)
def targets(ctx: Context, fight_id: int, turn: int, attacker_id: int, page: int) -> None:
    fight = running(ctx, fight_id, turn)
    able = [lookup.controlled(ctx, attacker_id)] if attacker_id else movers(ctx, fight)
    if len(able) > 1:
        menu = Menu("attacker", (fight_id, turn), [Choice(who.name, str(who.id), who.health) for who in able])
        menus.offer(ctx, "attacker", "", menu, Button("", "targets", (fight_id, turn, 0)), page)
    else:
        menu = Menu("strike", (fight_id, turn, able[0].id), target_choices(ctx, able[0]))
        menus.offer(ctx, "target", able[0].name, menu, Button("", "targets", menu.args), page)


@button("attacker", Who.PLAYER, Does.READ)
def attacker(ctx: Context, fight_id: int, turn: int, chosen: int) -> None:
    targets(ctx, fight_id, turn, chosen, 0)


@button("strike", Who.PLAYER, Does.CHANGE)
def strike(ctx: Context, fight_id: int, turn: int, attacker_id: int, target_id: int) -> None:
    running(ctx, fight_id, turn)
    ctx.game.strike(ctx, acting.by_id(ctx, attacker_id).id, lookup.still_there(ctx, target_id).id)


@button("repeat", Who.PLAYER, Does.CHANGE)
async def repeat(ctx: Context, fight_id: int, turn: int) -> None:
    fight = running(ctx, fight_id, turn)
    last = ctx.fight_channels[fight.id].last_attacks if fight.id in ctx.fight_channels else {}
    able = [who for who in movers(ctx, fight) if who.id in last]
    if not able:
        raise Refusal("You have no attack to repeat in this fight yet. Press Attack.")
    freshest = min(able, key=lambda who: fight.actions.get(who.id, 0))
    await attacks.again(ctx, last[freshest.id], freshest.id)
