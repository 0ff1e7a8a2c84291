"""`/fight`, in either game."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards.events import describe_all
from bot.table import lookup, turn_cards
from bot.table.act import AnyAct
from bot.table.common import venues
from bot.table.results import Notice, Row
from bot.table.seating import Venue
from rules import Refusal
from rules.combatant import Combatant
from rules.house import TurnOrder
from rules.referee import SURVIVORS
from rules.turns import Fight
from rules.wording import count, series

INITIATIVE_RANGE = range(-999, 1000)


def start(act: AnyAct, group: str | None, order: TurnOrder | None) -> None:
    place = venues.free_stage(act)
    if group is None and order is None and (homeless := venues.homeless(act)):
        act.venues[homeless.id] = Venue(id=homeless.id, place=place)
        turn_cards.announce(act, homeless, "The unfinished fight goes on here.")
        return
    called = {npc.id for npc in lookup.group(act, group)} if group is not None else set()
    on_stage = [npc for npc in act.world.npcs.values() if npc.on_stage or npc.id in called]
    combatants = [who for who in (*lookup.active_characters(act), *on_stage) if who.fight is None]
    if not combatants:
        raise Refusal("Nobody is free to fight. Bring someone in with /character create or /npc add.")
    referee = act.game.referee(act)
    fight = referee.start(combatants, order or act.world.settings.house.turn_order)
    act.venues[fight.id] = Venue(id=fight.id, place=place)
    turn_cards.announce(act, fight, "A fight begins!", describe_all(referee.events))


def end(act: AnyAct) -> None:
    fight = venues.current(act, or_own=False)
    members = act.world.members(fight)
    enemies = [who for who in members if who.side == "enemy"]
    act.game.referee(act).end(fight)
    act.venues.pop(fight.id, None)
    groups = {
        "Fallen": [who.name for who in enemies if who.down],
        f"Off stage, as {SURVIVORS}": [who.name for who in enemies if not who.down],
        "Down": [who.name for who in members if who.side == "ally" and who.down],
    }
    rows = [Row(label, series(listed)) for label, listed in groups.items() if listed]
    act.announce(Notice(f"The fight is over after {count(fight.round, 'round')}.", rows))


def end_turn(act: AnyAct, fight: Fight | None = None) -> None:
    fight = fight or venues.current(act)
    ending = [act.world[who] for who in fight.acting if lookup.controls(act, act.world[who])]
    if not ending and not act.is_gm:
        raise Refusal(f"{turn_cards.whose_turn(act, fight)} You have no turn to end; a GM can end anyone's.")
    referee, turn = act.game.referee(act), fight.turn
    referee.end_turn(fight, [who.id for who in ending])
    if fight.turn != turn:
        turn_cards.announce(act, fight, news=describe_all(referee.events))
        return
    waiting = series(act.world[who].name for who in fight.acting)
    act.concern(fight.id)
    act.announce(
        Notice(
            f"The turn is over for {series(who.name for who in ending)}. Still to act: {waiting}.",
            describe_all(referee.events),
        )
    )


def status(act: AnyAct) -> None:
    fight = act.world.fights.get(act.subject) if act.subject else venues.current(act)
    if fight is None:
        raise Refusal("That fight is over. /log shows how it went.")
    act.subject = fight.id
    card = turn_cards.card(act, fight, everything=act.screened)
    at_home = (place := act.place_of(fight.id)) and place.channel == act.request.place.channel
    act.show(card if at_home else replace(card, slot=None))


def _named(act: AnyAct, typed: str | None) -> list[Combatant]:
    if typed is None:
        return [lookup.actor(act)]
    named = lookup.listed(act, typed) or [typed]
    found = [who for name in named for who in (lookup.members(act, name) if act.is_gm else [lookup.actor(act, name)])]
    return list({who.id: who for who in found}.values())


def enrol(act: AnyAct, fight: Fight, combatants: Sequence[Combatant]) -> list[str]:
    """Bring these into a fight, and return the news."""
    referee = act.game.referee(act)
    referee.join(fight, combatants)
    return describe_all(referee.events)


def join(act: AnyAct, who: str | None) -> None:
    fight, named = venues.current(act), _named(act, who)
    # Of a group, those who are in already are passed over. If all are, the referee says so.
    joining = [one for one in named if one.fight != fight.id] or named
    news = enrol(act, fight, joining)
    act.announce(Notice(f"Joining the fight: {series(one.name for one in joining)}.", news))


def withdraw(act: AnyAct, combatants: Sequence[Combatant], *, for_good: bool = False) -> list[str]:
    """Take these out of any fight, and return the news."""
    fights = {who.fight for who in combatants if who.fight}
    referee = act.game.referee(act)
    (referee.remove if for_good else referee.leave)(combatants)
    for emptied in fights - act.world.fights.keys():
        act.venues.pop(emptied, None)
    return describe_all(referee.events)


def leave(act: AnyAct, who: str | None) -> None:
    named = _named(act, who)
    leaving = [one for one in named if one.fight]
    if not leaving:
        raise Refusal(f"{series(one.name for one in named)}: not in a fight. /fight status shows who is.")
    act.concern(leaving[0].fight)
    news = withdraw(act, leaving)
    act.announce(Notice(f"Leaving the fight: {series(one.name for one in leaving)}.", news))


def reorder(act: AnyAct, who: str, initiative: int) -> None:
    if initiative not in INITIATIVE_RANGE:
        raise Refusal(f"initiative runs from {INITIATIVE_RANGE[0]} to {INITIATIVE_RANGE[-1]}.")
    moved = [one for one in _named(act, who) if one.fight]
    if not moved:
        raise Refusal("They are in no fight. Add them with /fight join.")
    for one in moved:
        act.game.referee(act).reorder(act.world.fights[one.fight or 0], one, initiative)
    act.concern(moved[0].fight)
    act.announce(Notice(f"Initiative is now {initiative} for {series(one.name for one in moved)}."))


def move(act: AnyAct) -> None:
    who = lookup.actor(act)
    act.tell(who, Notice(f"{who.name} moves.", describe_all(act.game.referee(act).move(who, force=act.force))))
