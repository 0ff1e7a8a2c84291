"""`/roll`, which needs no campaign and keeps nothing."""

from dataclasses import dataclass

from bot.table.request import Request
from bot.table.results import Button, Outcome, Result
from bot.table.table import Table
from rules import Refusal, dice


@dataclass(frozen=True)
class RollResult(Result):
    roll: dice.Roll


@dataclass(frozen=True)
class Revealed(Result):
    """A secret roll's own message, shown again."""

    roller: int
    markdown: tuple[str, str]


async def roll(table: Table, request: Request, expression: str, secret: bool) -> Outcome:
    rolled = dice.roll(expression, table.rng)
    line = f"{rolled.comment}{': ' * bool(rolled.comment)}{rolled.expression} = {rolled.total}"
    controls = [Button("Reveal", "reveal", (request.user, request.id), "primary")] if secret else []
    return Outcome(RollResult(line, rolled, controls=controls), private=secret)


async def reveal(table: Table, request: Request, roller: str, interaction: str) -> Outcome:
    if int(roller) != request.user:
        raise Refusal("Only whoever rolled it can reveal it.")
    if not await table.store.cards.press_once(int(interaction)):
        raise Refusal("That roll has been revealed already.")
    return Outcome(Revealed("A secret roll is revealed.", request.user, request.pressed_card))
