"""The turn card, its menus, and all else about a fight and its effects."""

from bot.cards import Message, Page, Row, Section, card, card_line, describe_all, listing, notice
from bot.cards.registry import headline
from bot.commands.common import effects, fights
from bot.commands.common.attacks import Part, TypedDice
from bot.commands.menus import Question
from bot.commands.turn_cards import RulesPlayed, Seat, TurnCard
from rules import Fight
from rules.combatant import Effect, NonPlayer
from rules.referee import SURVIVORS
from rules.wording import count, series

FITS_A_PHONE = 15
_LEADS = {"turn": "", "start": "A fight begins! ", "resumed": "The unfinished fight goes on here. "}
_QUESTIONS = {
    "attacker": "Who attacks?",
    "target": "Who does {} attack?",
    "weapon": "Which attack does {} make?",
    "trick": "Which trick does {} use?",
    "trick's target": "{}: on whom?",
    "approach": "Who has come into reach?",
}


def whose_turn(result: TurnCard) -> str:
    fight = result.fight
    if not fight.acting:
        return f"Round {fight.round}: nobody can act."
    if fight.order == "sides":
        side = "players'" if fight.seat(fight.acting[0]).side == "ally" else "enemies'"
        return f"Round {fight.round}: the {side} turn."
    return f"Round {fight.round}: {next(seat.name for seat in result.seats if seat.id == fight.acting[0])}'s turn."


@card
def _turn_card(result: TurnCard) -> Message:
    fight, seats, told = result.fight, list(result.seats), describe_all(result.events)
    if len(seats) > FITS_A_PHONE and fight.acting:
        first = next(index for index, seat in enumerate(seats) if seat.id in fight.acting)
        seats = seats[first:] + seats[:first]
    if len(told) > FITS_A_PHONE:
        told = [*told[:FITS_A_PHONE], f"… and {len(told) - FITS_A_PHONE} more."]
    sections = [Section("", told), Section("Order" if told else "", [_row(result, seat) for seat in seats])]
    page = Page(result.page, "fight status", fight.id)
    return listing(_LEADS[result.occasion] + whose_turn(result), f"⚔️ Round {fight.round}", sections, page)


def _row(result: TurnCard, seat: Seat) -> Row:
    fight, who = result.fight, seat.numbers
    marker = "▶ " if seat.id in fight.acting else "✓ " if seat.id in fight.acted and not seat.down else ""
    number = f"{fight.initiative[seat.id]} · " if fight.order == "initiative" else ""
    parts = [seat.health if who is None else headline(who) if isinstance(who, NonPlayer) else who.vitals]
    if seat.id in fight.acting:
        parts.append(f"{count(fight.actions_left(seat.id, result.actions_per_turn), 'Action')} left")
    if seat.effects:
        parts.append(
            series((effect_text(effect, fight) for effect in seat.effects), most=30 if result.for_the_gm else 5)
        )
    return Row(f"{marker}{number}{seat.name}", " · ".join(parts), struck=seat.down)


def effect_text(effect: Effect, fight: Fight | None) -> str:
    details = [f"{effect.numbers} on attackers" if effect.incoming else effect.numbers] if effect.numbers else []
    if effect.until and effect.until.at != "fight_end":
        details.append(f"until round {effect.until.round}" if fight else count(effect.until.round, "round"))
    return f"{effect.name} ({', '.join(details)})" if details else effect.name


def dice_notes(dice: TypedDice) -> list[str]:
    unused = [f"unused: {series(map(str, dice.unused), most=20)}"] if dice.unused else []
    return ["Dice typed in from a real table"] * dice.used + unused


def part_text(part: Part | None) -> str:
    return f"Rolls {part.first} to {part.last} of {part.of}. " if part else ""


@card
def _question(result: Question) -> Message:
    page = f" (page {result.page} of {result.pages})" if result.pages > 1 else ""
    return notice(_QUESTIONS[result.subject].format(result.about) + page)


@card
def _ended(result: fights.FightEnded) -> Message:
    groups = {"Fallen": result.fallen, f"Off stage, as {SURVIVORS}": result.survivors, "Down": result.allies_down}
    rows = [Row(label, series(listed)) for label, listed in groups.items() if listed]
    return notice(f"The fight is over after {count(result.rounds, 'round')}.", rows)


@card
def _partly_over(result: fights.TurnPartlyOver) -> Message:
    line = f"The turn is over for {series(result.done)}. Still to act: {series(result.waiting)}."
    return notice(line, describe_all(result.events))


@card
def _seats_changed(result: fights.SeatsChanged) -> Message:
    line = f"{'Joining' if result.how == 'joined' else 'Leaving'} the fight: {series(result.who)}."
    return notice(line, describe_all(result.events))


@card
def _by_the_clock(result: RulesPlayed) -> Message:
    first, *rest = describe_all(result.events)
    return notice(" ".join([first, *rest[:2]]), rest[2:])


@card
def _moved(result: fights.Moved) -> Message:
    return notice(f"{result.who} moves.", describe_all(result.events))


@card
def _effect_added(result: effects.EffectAdded) -> Message:
    return notice(
        f"{result.bearer} now has {effect_text(result.effect, result.fight)}.", filter(None, [result.meaning])
    )


card_line(fights.Reordered, lambda r: f"Initiative is now {r.initiative} for {series(r.who)}.")
card_line(effects.EffectRemoved, lambda r: f"{r.bearer} no longer has {r.name}.")
