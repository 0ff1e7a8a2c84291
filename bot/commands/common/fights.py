"""`/fight`, in either game."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import Field

from bot.commands import acting, fight_channels, lookup, turn_cards
from bot.commands.game import Context
from bot.commands.options import Force, Whose, actors
from bot.engine.command import Command, Does, Who
from bot.engine.messages import Choice, Result
from bot.engine.options import Option
from bot.engine.state import FightChannel
from rules import Event, Fight, Refusal
from rules.combatant import Combatant
from rules.house import TurnOrder
from rules.referee import Referee
from rules.wording import series


def _actors_and_groups(ctx: Context) -> Iterable[str | Choice]:
    return [*(Choice(group, group, "group") for group in lookup.groups(ctx) if ctx.is_gm), *actors(ctx)]


_WHO = Option("Your character by default; a GM may name anyone, or a group", _actors_and_groups, several=True)


class FightEnded(Result):
    rounds: int
    fallen: Sequence[str]
    survivors: Sequence[str]
    allies_down: Sequence[str]


class TurnPartlyOver(Result):
    done: Sequence[str]
    waiting: Sequence[str]
    events: Sequence[Event]


class SeatsChanged(Result):
    how: Literal["joined", "left"]
    who: Sequence[str]
    events: Sequence[Event]


class Reordered(Result):
    who: Sequence[str]
    initiative: int


class Moved(Result):
    who: str
    events: Sequence[Event]


@contextmanager
def refereeing(ctx: Context) -> Iterator[Referee[Any]]:
    """For anything that can end a fight, which frees its channel."""
    yield ctx.game.referee(ctx)
    for fight in ctx.fight_channels.keys() - ctx.world.fights.keys():
        del ctx.fight_channels[fight]


@Command("fight start", "GM: start a fight with the active characters and the NPCs on stage", Who.GM, Does.CHANGE)
def start(
    ctx: Context,
    group: Annotated[str | None, Option("NPCs who wait off stage, to bring on", lookup.groups)] = None,
    order: Annotated[TurnOrder | None, "By initiative or by sides; the house rule turn_order by default"] = None,
) -> None:
    place = fight_channels.free_place(ctx)
    if group is None and order is None and (unplaced := fight_channels.without_channel(ctx)):
        ctx.fight_channels[unplaced.id] = FightChannel(id=unplaced.id, place=place)
        turn_cards.announce(ctx, unplaced, "resumed")
        return
    called = {npc.id for npc in lookup.group(ctx, group)} if group is not None else set()
    npcs = [npc for npc in ctx.world.npcs.values() if npc.on_stage or npc.id in called]
    combatants = [who for who in (*lookup.active_characters(ctx), *npcs) if who.fight is None]
    if not combatants:
        raise Refusal("Nobody is free to fight. Bring someone in with /character create or /npc add.")
    referee = ctx.game.referee(ctx)
    fight = referee.start(combatants, order or ctx.world.settings.house.turn_order)
    ctx.fight_channels[fight.id] = FightChannel(id=fight.id, place=place)
    turn_cards.announce(ctx, fight, "start", referee.events)


@Command("fight end", "GM: end the fight", Who.GM, Does.CHANGE)
def end(ctx: Context) -> None:
    fight = fight_channels.current(ctx, or_own=False)
    members = ctx.world.members(fight)
    with refereeing(ctx) as referee:
        referee.end(fight)

    def named(side: str, *, down: bool) -> list[str]:
        return [who.name for who in members if (who.side, who.down) == (side, down)]

    ctx.announce(
        FightEnded(fight.round, named("enemy", down=True), named("enemy", down=False), named("ally", down=True))
    )


@Command("fight next", "End the turn", Who.PLAYER, Does.CHANGE)
def next_turn(ctx: Context) -> None:
    end_turn(ctx, fight_channels.current(ctx))


def end_turn(ctx: Context, fight: Fight) -> None:
    ending = [ctx.world[who] for who in fight.acting if lookup.controls(ctx, ctx.world[who])]
    if not ending and not ctx.is_gm:
        raise Refusal(f"{turn_cards.whose_turn(ctx, fight)} You have no turn to end; a GM can end anyone's.")
    referee, turn = ctx.game.referee(ctx), fight.turn
    referee.end_turn(fight, [who.id for who in ending])
    if fight.turn != turn:
        turn_cards.announce(ctx, fight, "turn", referee.events)
        return
    waiting = [ctx.world[who].name for who in fight.acting]
    ctx.post_in_fight(fight.id)
    ctx.announce(TurnPartlyOver([who.name for who in ending], waiting, referee.events))


@Command("fight status", "Show the turn card; in the GM channel, with every number", Who.PLAYER, Does.READ, paged=True)
def status(ctx: Context) -> None:
    paged = ctx.request.page_subject
    fight = ctx.world.fights.get(paged) if paged else fight_channels.current(ctx)
    if fight is None:
        raise Refusal("That fight is over. /log shows how it went.")
    card = replace(turn_cards.card(ctx, fight, everything=ctx.sees_all), page=ctx.request.page)
    at_home = (place := ctx.place_of(fight.id)) and place.channel == ctx.request.place.channel
    ctx.reply(card if at_home else replace(card, slot=None))


def _named(ctx: Context, typed: str | None) -> list[Combatant]:
    if typed is None:
        return [acting.actor(ctx, None)]
    named = lookup.listed(ctx, typed) or [typed]
    found = [who for name in named for who in (lookup.members(ctx, name) if ctx.is_gm else [acting.actor(ctx, name)])]
    return list({who.id: who for who in found}.values())


@Command("fight join", "Join the running fight", Who.PLAYER, Does.CHANGE)
def join(ctx: Context, who: Annotated[str | None, _WHO] = None) -> None:
    fight, named, referee = fight_channels.current(ctx), _named(ctx, who), ctx.game.referee(ctx)
    # Of a group, those who are in already are passed over. If all are, the referee says so.
    joining = [one for one in named if one.fight != fight.id] or named
    referee.join(fight, joining)
    ctx.announce(SeatsChanged("joined", [one.name for one in joining], referee.events))


@Command("fight leave", "Leave the fight", Who.PLAYER, Does.CHANGE)
def leave(ctx: Context, who: Annotated[str | None, _WHO] = None) -> None:
    named = _named(ctx, who)
    leaving = [one for one in named if one.fight]
    if not leaving:
        raise Refusal(f"{series(one.name for one in named)}: not in a fight. /fight status shows who is.")
    ctx.post_in_fight(leaving[0].fight)
    with refereeing(ctx) as referee:
        referee.leave(leaving)
    ctx.announce(SeatsChanged("left", [one.name for one in leaving], referee.events))


@Command("fight order", "GM: move someone in the order", Who.GM, Does.CHANGE)
def reorder(
    ctx: Context,
    who: Annotated[str, replace(_WHO, description="A combatant, or a group")],
    initiative: Annotated[int, Field(ge=-999, le=999), "The new initiative"],
) -> None:
    moved = [one for one in _named(ctx, who) if one.fight]
    if not moved:
        raise Refusal("They are in no fight. Add them with /fight join.")
    for one in moved:
        ctx.game.referee(ctx).reorder(ctx.world.fights[one.fight or 0], one, initiative)
    ctx.post_in_fight(moved[0].fight)
    ctx.announce(Reordered([one.name for one in moved], initiative))


@Command("fight move", "Spend an Action on moving", Who.PLAYER, Does.CHANGE)
def move(ctx: Context, force: Force = False, character: Whose = None) -> None:
    who = lookup.actor(ctx, character)
    ctx.announce_about(who, Moved(who.name, ctx.game.referee(ctx).move(who, force=force)))
