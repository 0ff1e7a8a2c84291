"""Which fight a command means, and where a new one can be played."""

from bot.table.act import AnyAct
from bot.table.request import Place
from rules import Refusal
from rules.turns import Fight


def _at(act: AnyAct, channel: int | None) -> Fight | None:
    fights = (fight for fight in act.world.fights if (place := act.place_of(fight)) and place.channel == channel)
    return next((act.world.fights[fight] for fight in fights), None)


def homeless(act: AnyAct) -> Fight | None:
    """A fight whose channel has left the campaign, or did not come along in an import."""
    return next((act.world.fights[fight] for fight in act.world.fights if not act.place_of(fight)), None)


def here(act: AnyAct) -> Fight | None:
    """The fight in this channel or, from the GM channel, the one last played."""
    if not act.backstage:
        return _at(act, act.request.place.channel)
    fights = act.world.fights
    return fights.get(act.head.last_fight or 0) or (fights[max(fights)] if fights else None)


def current(act: AnyAct, *, or_own: bool = True) -> Fight:
    """`or_own` falls back on the fight that the caller's character is in, wherever it is played."""
    player = act.players.get(act.member or 0)
    own = player and act.world.fight_of(act.world[player.active])
    fight = here(act) or (own if or_own else None) or homeless(act)
    if fight is None:
        raise Refusal("No fight is running here. A GM starts one with /fight start.")
    act.concern(fight.id)
    return fight


def free_stage(act: AnyAct) -> Place:
    place = act.head.stage if act.backstage else act.request.place
    if place is None:
        raise Refusal(f"{act.head.name} has no play channel. Add one with /campaign link.")
    if _at(act, place.channel):
        raise Refusal("A fight is already running there. End it with /fight end, or start the new one in a thread.")
    return place
