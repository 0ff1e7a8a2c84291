"""`/roll`, which needs no campaign and keeps nothing."""

from dataclasses import dataclass

from bot.engine.engine import Engine
from bot.engine.messages import Button, Outcome, Result
from bot.engine.request import Request
from rules import Refusal, dice


@dataclass(frozen=True)
class RollResult(Result):
    roll: dice.Roll


@dataclass(frozen=True)
class Revealed(Result):
    """A secret roll's own message, shown again."""

    roller: int
    markdown: tuple[str, str]


async def roll(engine: Engine, request: Request, expression: str, secret: bool) -> Outcome:
    rolled = dice.roll(expression, engine.rng)
    line = f"{rolled.comment}{': ' * bool(rolled.comment)}{rolled.expression} = {rolled.total}"
    controls = [Button("Reveal", "reveal", (request.user, request.id), "primary")] if secret else []
    return Outcome(RollResult(line, rolled, controls=controls), private=secret)


async def reveal(engine: Engine, request: Request, roller: str, interaction: str) -> Outcome:
    if int(roller) != request.user:
        raise Refusal("Only whoever rolled it can reveal it.")
    if not await engine.store.cards.press_once(int(interaction)):
        raise Refusal("That roll has been revealed already.")
    return Outcome(Revealed("A secret roll is revealed.", request.user, request.pressed_card))
