"""`/fight`, in either game."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards.events import describe_all
from bot.commands import lookup, turn_cards
from bot.commands.common import fight_channels
from bot.engine.context import Context
from bot.engine.messages import Notice, Row
from bot.engine.state import FightChannel
from rules import Refusal
from rules.combatant import Combatant
from rules.house import TurnOrder
from rules.referee import SURVIVORS
from rules.turns import Fight
from rules.wording import count, series

INITIATIVE_RANGE = range(-999, 1000)


def start(ctx: Context, group: str | None, order: TurnOrder | None) -> None:
    place = fight_channels.free_place(ctx)
    if group is None and order is None and (homeless := fight_channels.homeless(ctx)):
        ctx.fight_channels[homeless.id] = FightChannel(id=homeless.id, place=place)
        turn_cards.announce(ctx, homeless, "The unfinished fight goes on here.")
        return
    called = {npc.id for npc in lookup.group(ctx, group)} if group is not None else set()
    on_stage = [npc for npc in ctx.world.npcs.values() if npc.on_stage or npc.id in called]
    combatants = [who for who in (*lookup.active_characters(ctx), *on_stage) if who.fight is None]
    if not combatants:
        raise Refusal("Nobody is free to fight. Bring someone in with /character create or /npc add.")
    referee = ctx.game.referee(ctx)
    fight = referee.start(combatants, order or ctx.world.settings.house.turn_order)
    ctx.fight_channels[fight.id] = FightChannel(id=fight.id, place=place)
    turn_cards.announce(ctx, fight, "A fight begins!", describe_all(referee.events))


def end(ctx: Context) -> None:
    fight = fight_channels.current(ctx, or_own=False)
    members = ctx.world.members(fight)
    enemies = [who for who in members if who.side == "enemy"]
    ctx.game.referee(ctx).end(fight)
    ctx.fight_channels.pop(fight.id, None)
    groups = {
        "Fallen": [who.name for who in enemies if who.down],
        f"Off stage, as {SURVIVORS}": [who.name for who in enemies if not who.down],
        "Down": [who.name for who in members if who.side == "ally" and who.down],
    }
    rows = [Row(label, series(listed)) for label, listed in groups.items() if listed]
    ctx.announce(Notice(f"The fight is over after {count(fight.round, 'round')}.", rows))


def end_turn(ctx: Context, fight: Fight | None = None) -> None:
    fight = fight or fight_channels.current(ctx)
    ending = [ctx.world[who] for who in fight.acting if lookup.controls(ctx, ctx.world[who])]
    if not ending and not ctx.is_gm:
        raise Refusal(f"{turn_cards.whose_turn(ctx, fight)} You have no turn to end; a GM can end anyone's.")
    referee, turn = ctx.game.referee(ctx), fight.turn
    referee.end_turn(fight, [who.id for who in ending])
    if fight.turn != turn:
        turn_cards.announce(ctx, fight, news=describe_all(referee.events))
        return
    waiting = series(ctx.world[who].name for who in fight.acting)
    ctx.post_in_fight(fight.id)
    ctx.announce(
        Notice(
            f"The turn is over for {series(who.name for who in ending)}. Still to act: {waiting}.",
            describe_all(referee.events),
        )
    )


def status(ctx: Context) -> None:
    fight = ctx.world.fights.get(ctx.subject) if ctx.subject else fight_channels.current(ctx)
    if fight is None:
        raise Refusal("That fight is over. /log shows how it went.")
    ctx.subject = fight.id
    card = turn_cards.card(ctx, fight, everything=ctx.sees_all)
    at_home = (place := ctx.place_of(fight.id)) and place.channel == ctx.request.place.channel
    ctx.reply(card if at_home else replace(card, slot=None))


def _named(ctx: Context, typed: str | None) -> list[Combatant]:
    if typed is None:
        return [lookup.actor(ctx)]
    named = lookup.listed(ctx, typed) or [typed]
    found = [who for name in named for who in (lookup.members(ctx, name) if ctx.is_gm else [lookup.actor(ctx, name)])]
    return list({who.id: who for who in found}.values())


def enrol(ctx: Context, fight: Fight, combatants: Sequence[Combatant]) -> list[str]:
    """Bring these into a fight, and return the news."""
    referee = ctx.game.referee(ctx)
    referee.join(fight, combatants)
    return describe_all(referee.events)


def join(ctx: Context, who: str | None) -> None:
    fight, named = fight_channels.current(ctx), _named(ctx, who)
    # Of a group, those who are in already are passed over. If all are, the referee says so.
    joining = [one for one in named if one.fight != fight.id] or named
    news = enrol(ctx, fight, joining)
    ctx.announce(Notice(f"Joining the fight: {series(one.name for one in joining)}.", news))


def withdraw(ctx: Context, combatants: Sequence[Combatant], *, for_good: bool = False) -> list[str]:
    """Take these out of any fight, and return the news."""
    fights = {who.fight for who in combatants if who.fight}
    referee = ctx.game.referee(ctx)
    (referee.remove if for_good else referee.leave)(combatants)
    for emptied in fights - ctx.world.fights.keys():
        ctx.fight_channels.pop(emptied, None)
    return describe_all(referee.events)


def leave(ctx: Context, who: str | None) -> None:
    named = _named(ctx, who)
    leaving = [one for one in named if one.fight]
    if not leaving:
        raise Refusal(f"{series(one.name for one in named)}: not in a fight. /fight status shows who is.")
    ctx.post_in_fight(leaving[0].fight)
    news = withdraw(ctx, leaving)
    ctx.announce(Notice(f"Leaving the fight: {series(one.name for one in leaving)}.", news))


def reorder(ctx: Context, who: str, initiative: int) -> None:
    if initiative not in INITIATIVE_RANGE:
        raise Refusal(f"initiative runs from {INITIATIVE_RANGE[0]} to {INITIATIVE_RANGE[-1]}.")
    moved = [one for one in _named(ctx, who) if one.fight]
    if not moved:
        raise Refusal("They are in no fight. Add them with /fight join.")
    for one in moved:
        ctx.game.referee(ctx).reorder(ctx.world.fights[one.fight or 0], one, initiative)
    ctx.post_in_fight(moved[0].fight)
    ctx.announce(Notice(f"Initiative is now {initiative} for {series(one.name for one in moved)}."))


def move(ctx: Context) -> None:
    who = lookup.actor(ctx)
    ctx.announce_about(
        who, Notice(f"{who.name} moves.", describe_all(ctx.game.referee(ctx).move(who, force=ctx.force)))
    )
