"""Attacks in either game: what leads to the game's own attack, and what the journal keeps for Again."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from bot.commands import lookup
from bot.engine.context import Context
from bot.engine.messages import Button
from bot.engine.summary import Summary
from rules import Refusal
from rules.combatant import Combatant, NonPlayer
from rules.dice import Dice
from rules.model import Model
from rules.wording import series

T = TypeVar("T")

NARRATION_LENGTH = 500


def attack(ctx: Context) -> None:
    if len(ctx.narration or "") > NARRATION_LENGTH:
        raise Refusal(f"The limit for say is {NARRATION_LENGTH} characters. Post the rest as a message.")
    ctx.game.attack(ctx)


def record(ctx: Context, orders: Sequence[Model], attackers: Sequence[Combatant], target: Combatant | None) -> None:
    """Keep the orders for Again and `/gm fix`, and send the card to the fight that they belong to."""
    ctx.summary.orders = [order.model_dump(mode="json", exclude_defaults=True) for order in orders]
    for attacker in attackers:
        if isinstance(attacker, NonPlayer) and not attacker.on_stage:
            raise Refusal(f"{attacker.name} is off stage. Bring them on with /fight join or /fight start.")
        if attacker.fight is not None and (venue := ctx.fight_channels.get(attacker.fight)):
            venue.last_attacks[attacker.id] = ctx.request.id
    ctx.post_in_fight(attackers[0].fight or (target.fight if target else None))


def dice_notes(dice: Dice, *, typed: bool = False) -> list[str]:
    """What a card says about faces from a real table."""
    notes = ["Dice typed in from a real table"] if typed or dice.any_typed else []
    if spare := dice.take_spare():
        notes.append(f"unused: {series(map(str, spare), most=20)}")
    return notes


def again_button(interaction: int) -> Button:
    return Button("Again", "again", (interaction,), "primary")


def in_parts(strikes: Sequence[T], size: int) -> Iterator[tuple[str, Sequence[T]]]:
    """A long volley takes several cards. Each comes with what its line should start with."""
    for start in range(0, len(strikes), size):
        some = strikes[start : start + size]
        yield f"Rolls {start + 1} to {start + len(some)} of {len(strikes)}. " * (len(strikes) > size), some


async def again(ctx: Context, interaction: str, only: int | None = None) -> None:
    """Of several attackers, those repeat who still can, or `only` one."""
    entry = await ctx.store.journal.find(ctx.saved.id, int(interaction))
    orders = Summary.of(entry).orders if entry and entry.status != "undone" else []
    if not orders:
        raise Refusal("That attack was taken back. Use /attack for a new one.")
    present = [one for one in orders if ctx.world.get(one["attacker"]) and only in (None, one["attacker"])]
    able = [one for one in present if not ctx.world[one["attacker"]].down]
    repeated = [order | {"force": False} for order in able or present or orders]
    for order in repeated:
        lookup.controlled(ctx, order["attacker"])
    ctx.heavy |= len(repeated) > 1
    await ctx.compute(ctx.game.again, ctx, repeated)
