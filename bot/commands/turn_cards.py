"""The turn card: posted afresh for each turn, and kept current by whatever changes its fight."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from bot.commands.game import Context
from bot.engine import Button, Result
from bot.store.records import Change
from rules import Event, Fight
from rules.combatant import Combatant, Effect, PlayerCharacter
from rules.events import RulePlayed

Occasion = Literal["turn", "start", "resumed"]


class Seat(NamedTuple):
    """A combatant as the card's readers may see them."""

    id: int
    name: str
    health: str
    down: bool
    numbers: Combatant | None
    effects: Sequence[Effect]


class TurnCard(Result):
    fight: Fight
    seats: Sequence[Seat]
    actions_per_turn: int
    for_the_gm: bool
    occasion: Occasion = "turn"
    events: Sequence[Event] = ()
    page: int = 0


class RulesPlayed(Result):
    """What abilities did as the turn changed. It has a message of its own, since the turn card gets edited."""

    events: Sequence[Event]


def slot(fight: int) -> str:
    return f"turn {fight}"


def card(ctx: Context, fight: Fight, *, everything: bool = False) -> TurnCard:
    def seat(who: Combatant) -> Seat:
        numbers = who if everything or not ctx.conceals(who) else None
        return Seat(who.id, who.name, who.health, who.down, numbers, who.effects if everything else who.seen_effects)

    return TurnCard(
        fight,
        [seat(who) for who in ctx.world.members(fight)],
        ctx.world.settings.house.actions_per_turn,
        everything,
        controls=_buttons(ctx, fight),
        slot=None if everything else slot(fight.id),
    )


def whose_turn(ctx: Context, fight: Fight) -> str:
    """For a refusal."""
    return ctx.render(card(ctx, fight)).line


def _buttons(ctx: Context, fight: Fight) -> list[Button]:
    turn = (fight.id, fight.turn)
    buttons = [Button("Attack", "targets", (*turn, 0, 0), "primary")] if fight.acting else []
    channel = ctx.fight_channels.get(fight.id)
    repeaters = [ctx.world[who] for who in fight.acting if channel and who in channel.last_attacks]
    if any((target := ctx.world.get(who.last_target)) and not target.down for who in repeaters):
        buttons.append(Button("Again", "repeat", turn, "primary"))
    own = ctx.game.turn_buttons(ctx, fight)
    return [
        *buttons,
        *own[:1],
        *[Button("More", "more", turn)] * bool(fight.acting),
        Button("End turn", "end-turn", turn, "success"),
        *own[1:],
    ]


def to_ping(ctx: Context, fight: Fight) -> list[int]:
    """The players whose turn starts. A GM hears of an NPC's turn only when someone else passed it to them."""
    acting = [ctx.world[who] for who in fight.acting]
    owners = [ctx.meta.user_of(who.owner) for who in acting if isinstance(who, PlayerCharacter)]
    if not any(owners) and not ctx.is_gm:
        owners = [ctx.meta.user_of(gm) for gm in ctx.meta.gms[:1]]
    return list(dict.fromkeys(user for user in owners if user))


def _is_new_turn(ctx: Context, fight: Fight) -> bool:
    saved = ctx.draft.records["fights"].as_saved(fight.id)
    return saved is None or saved.turn != fight.turn


def announce(ctx: Context, fight: Fight, occasion: Occasion, events: Sequence[Event] = ()) -> None:
    """Answer with the turn card. It pings only if a turn has just started."""
    ping = to_ping(ctx, fight) if _is_new_turn(ctx, fight) else ()
    ctx.post_in_fight(fight.id)
    played = [event for event in events if isinstance(event, RulePlayed)]
    events = [event for event in events if not isinstance(event, RulePlayed)]
    ctx.announce(
        replace(card(ctx, fight), occasion=occasion, events=events, ping=ping),
        replace(card(ctx, fight, everything=True), occasion=occasion, events=events) if ctx.sees_all else None,
    )
    if played:
        ctx.announce(RulesPlayed(played), RulesPlayed([one.unveiled() for one in played]) if ctx.sees_all else None)


def _touched(ctx: Context, changes: Sequence[Change]) -> list[int]:
    fights = {change.id for change in changes if change.kind in ("fights", "venues")}
    combatants = (ctx.world.get(change.id) for change in changes if change.kind in ("characters", "npcs"))
    return sorted(fights | {who.fight for who in combatants if who and who.fight})


def catch_up(ctx: Context, changes: Sequence[Change]) -> bool:
    """Any action may fell or raise someone, so none has to think of what that does to the turn."""
    changed = False
    for fight in filter(None, map(ctx.world.fights.get, _touched(ctx, changes))):
        changed |= (referee := ctx.game.referee(ctx)).catch_up(fight)
        if referee.events:
            ctx.announce_also(RulesPlayed(referee.events), fight.id)
    return changed


def keep_current(ctx: Context, changes: Sequence[Change]) -> None:
    """Bring the card of every fight that these changes touch up to date."""
    announced = {message.slot for message in ctx.outbox.public}
    for fight_id in _touched(ctx, changes):
        fight = ctx.world.fights.get(fight_id)
        if fight is None:
            ctx.outbox.retired.append(slot(fight_id))
        elif slot(fight_id) in announced:
            continue
        elif _is_new_turn(ctx, fight) or any(old.card.slot == slot(fight_id) for old in ctx.outbox.revisions):
            # A turn that undo brings back has had its ping.
            ping = () if ctx.statuses else to_ping(ctx, fight)
            ctx.outbox.asides.append((ctx.place_of(fight_id), ctx.render(replace(card(ctx, fight), ping=ping))))
        else:
            ctx.outbox.refreshed.append(ctx.render(card(ctx, fight)))
