"""The turn card: posted afresh for each turn, and kept current by whatever changes its fight."""

from collections.abc import Sequence
from dataclasses import replace

from bot.engine.context import Context
from bot.engine.messages import Button, Listing, Row, Section
from bot.store.records import Change
from rules.combatant import Combatant, NonPlayer, PlayerCharacter
from rules.effects import Effect
from rules.turns import Fight
from rules.wording import count, series

FITS_A_PHONE = 15


def slot(fight: int) -> str:
    return f"turn {fight}"


def whose_turn(ctx: Context, fight: Fight) -> str:
    if not fight.acting:
        return f"Round {fight.round}: nobody can act."
    if fight.order == "sides":
        side = "players'" if fight.seat(fight.acting[0]).side == "ally" else "enemies'"
        return f"Round {fight.round}: the {side} turn."
    return f"Round {fight.round}: {ctx.world[fight.acting[0]].name}'s turn."


def card(ctx: Context, fight: Fight, *, everything: bool = False, lead: str = "", news: Sequence[str] = ()) -> Listing:
    members = ctx.world.members(fight)
    if len(members) > FITS_A_PHONE and fight.acting:
        first = next(index for index, who in enumerate(members) if who.id in fight.acting)
        members = members[first:] + members[:first]
    told = [*news[:FITS_A_PHONE], f"… and {len(news) - FITS_A_PHONE} more."] if len(news) > FITS_A_PHONE else news
    rows = [_row(ctx, fight, who, everything=everything) for who in members]
    return Listing(
        f"{lead} {whose_turn(ctx, fight)}".strip(),
        f"⚔️ Round {fight.round}",
        [Section("", told), Section("Order" if told else "", rows)],
        source=("fight status", fight.id),
        controls=_controls(ctx, fight),
        slot=None if everything else slot(fight.id),
    )


def _row(ctx: Context, fight: Fight, who: Combatant, *, everything: bool) -> Row:
    marker = "▶ " if who.id in fight.acting else "✓ " if who.id in fight.acted and not who.down else ""
    number = f"{fight.initiative[who.id]} · " if fight.order == "initiative" else ""
    if isinstance(who, NonPlayer) and (everything or not ctx.conceals(who)):
        parts = [ctx.game.npc_numbers(who)]
    else:
        parts = [who.health if isinstance(who, NonPlayer) else who.vitals]
    if who.id in fight.acting:
        left = max(ctx.world.settings.house.actions_per_turn - fight.actions.get(who.id, 0), 0)
        parts.append(f"{count(left, 'Action')} left")
    if effects := who.effects if everything else who.seen_effects:
        parts.append(series((describe(effect, fight) for effect in effects), most=30 if everything else 5))
    return Row(f"{marker}{number}{who.name}", " · ".join(parts), struck=who.down)


def describe(effect: Effect, fight: Fight | None) -> str:
    details = [f"{effect.numbers} on attackers" if effect.incoming else effect.numbers] if effect.numbers else []
    if effect.until and effect.until.at != "fight_end":
        details.append(f"until round {effect.until.round}" if fight else count(effect.until.round, "round"))
    return f"{effect.name} ({', '.join(details)})" if details else effect.name


def _controls(ctx: Context, fight: Fight) -> list[Button]:
    turn = (fight.id, fight.turn)
    controls = [Button("Attack", "targets", (*turn, 0, 0), "primary")] if fight.acting else []
    venue = ctx.fight_channels.get(fight.id)
    repeaters = [ctx.world[who] for who in fight.acting if venue and who in venue.last_attacks]
    if any((target := ctx.world.get(who.last_target)) and not target.down for who in repeaters):
        controls.append(Button("Again", "repeat", turn, "primary"))
    own = ctx.game.turn_controls(ctx, fight)
    return [*controls, *own[:1], Button("End turn", "end-turn", turn, "success"), *own[1:]]


def _to_ping(ctx: Context, fight: Fight) -> list[int]:
    """The players whose turn starts. A GM hears of an NPC's turn only when someone else passed it to them."""
    acting = [ctx.world[who] for who in fight.acting]
    owners = [ctx.meta.user_of(who.owner) for who in acting if isinstance(who, PlayerCharacter)]
    if not any(owners) and not ctx.is_gm:
        owners = [ctx.meta.user_of(gm) for gm in ctx.meta.gms[:1]]
    return list(dict.fromkeys(user for user in owners if user))


def _is_new_turn(ctx: Context, fight: Fight) -> bool:
    saved = ctx.draft.records["fights"].as_saved(fight.id)
    return saved is None or saved.turn != fight.turn


def announce(ctx: Context, fight: Fight, lead: str = "", news: Sequence[str] = ()) -> None:
    """Answer with the turn card. It pings only if a turn has just started."""
    shown = card(ctx, fight, lead=lead, news=news)
    ctx.post_in_fight(fight.id)
    ctx.announce(
        replace(shown, ping=_to_ping(ctx, fight) if _is_new_turn(ctx, fight) else ()),
        card(ctx, fight, everything=True, lead=lead, news=news) if ctx.sees_all else None,
    )


def keep_current(ctx: Context, changes: Sequence[Change]) -> None:
    """Bring the card of every fight that these changes touch up to date."""
    touched = {change.id for change in changes if change.kind in ("fights", "venues")}
    combatants = (ctx.world.get(change.id) for change in changes if change.kind in ("characters", "npcs"))
    touched |= {who.fight for who in combatants if who and who.fight}
    announced = {result.slot for result in ctx.outbox.public}
    for fight_id in sorted(touched):
        fight = ctx.world.fights.get(fight_id)
        if fight is None:
            ctx.outbox.retired.append(slot(fight_id))
        elif slot(fight_id) in announced:
            continue
        elif _is_new_turn(ctx, fight) or any(old.card.slot == slot(fight_id) for old in ctx.outbox.revisions):
            # A turn that undo brings back has had its ping.
            ping = () if ctx.statuses else _to_ping(ctx, fight)
            ctx.outbox.asides.append((ctx.place_of(fight_id), replace(card(ctx, fight), ping=ping)))
        else:
            ctx.outbox.refreshed.append(card(ctx, fight))
