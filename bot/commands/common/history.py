"""`/log`, `/undo` and `/gm fix`. They read the journal, so they work for every command without its help."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.commands.common.attacks import again_button
from bot.commands.differences import Restored, restored
from bot.commands.game import Context
from bot.engine import Command, Does, Result, Who
from bot.engine.messages import Revision
from bot.engine.summary import SavedOrder, Summary
from bot.store.campaigns import UNDO_DEPTH
from bot.store.records import Change, Entry, unpack
from rules import Refusal
from rules.dice import Dice
from rules.model import Form

LOG_LENGTH = 300
FIX = Command("gm fix", "Correct the attack that was just made, keeping its roll", Who.GM, Does.CHANGE, heavy=True)


class LogRow(NamedTuple):
    at: int
    public: Sequence[str]
    secret: str | None
    narration: str | None
    live: bool


class Log(Result):
    campaign: str
    rows: Sequence[LogRow]
    page: int


class Undone(Result):
    lines: Sequence[str]
    restored: Sequence[Restored] = ()


class FixUndone(Result):
    standing: Sequence[str]


class Restated(Result):
    """A card that was struck out, with its line back."""

    line: str


class Step(NamedTuple):
    entry: Entry
    summary: Summary


async def _steps(ctx: Context) -> list[Step]:
    return [Step(entry, Summary.of(entry)) for entry in await ctx.store.journal.undoable(ctx.saved.id)]


async def _unwind(ctx: Context, step: Step) -> list[Change]:
    """Put the records back as they were before a step, strike its cards out, and return those records."""
    snapshot = await ctx.compute(unpack, await ctx.store.journal.snapshot(ctx.saved.id, step.entry.seq))
    await ctx.compute(ctx.restore, snapshot)
    await ctx.all_sent()
    cards = await ctx.store.cards.of_entry(ctx.saved.id, step.entry.seq)
    struck = {revision.card.message_id for revision in ctx.outbox.revisions}
    ctx.outbox.revisions += [Revision(card) for card in cards if card.message_id not in struck]
    for fight in ctx.fight_channels:
        if (place := ctx.place_of(fight)) and any(card.channel_id == place.channel for card in cards):
            ctx.post_in_fight(fight)
    return snapshot


def _row(entry: Entry, *, secrets: bool) -> LogRow:
    summary = Summary.of(entry)
    narration = entry.narration if summary.orders else None
    return LogRow(entry.at, summary.public, summary.secret if secrets else None, narration, entry.status == "live")


@Command("log", "Show what has happened lately", Who.PLAYER, Does.READ, heavy=True, paged=True, personal=True)
async def show_log(ctx: Context) -> None:
    rows = (_row(entry, secrets=ctx.sees_all) for entry in await ctx.store.journal.latest(ctx.saved.id, LOG_LENGTH))
    await ctx.compute(
        lambda: ctx.reply(Log(ctx.meta.name, [row for row in rows if row.public or row.secret], ctx.request.page))
    )


@Command("undo", "Take back the campaign's last action", Who.PLAYER, Does.CHANGE_FOR_GOOD, heavy=True)
async def undo(ctx: Context) -> None:
    steps = await _steps(ctx)
    if not steps:
        raise Refusal(f"There is nothing left to undo. Undo reaches {UNDO_DEPTH} actions back.")
    entry, summary = step = steps[0]
    if not ctx.is_gm and (ctx.member is None or entry.member != ctx.member):
        raise Refusal("The last action was not yours. Ask a GM to undo it.")
    if not ctx.is_gm and (summary.final or summary.secret):
        raise Refusal("A roll or a ruling stands unless a GM undoes it. Ask one.")
    snapshot = await _unwind(ctx, step)
    ctx.statuses = {entry.seq: "undone", **dict.fromkeys(summary.replaces, "live")}
    if summary.replaces:
        await _reinstate(ctx, summary.replaces)
    elif summary.public:
        ctx.announce(Undone(summary.public, await ctx.compute(restored, ctx, snapshot)))
    else:
        ctx.reply_secret(Undone([summary.secret or ""]))
    for message in map(ctx.render, await ctx.game.reopened(ctx, snapshot)):
        revisions = ctx.outbox.revisions
        if entry.command.startswith("button") and summary.origin and revisions:
            revisions[0] = revisions[0]._replace(message=message)  # the ruling was made on this very card
        else:
            ctx.outbox.asides.append((None, message))


async def _reinstate(ctx: Context, replaced: list[int]) -> None:
    """After a fix is undone: the attack that it replaced gets back its line and its Again."""
    entries = await ctx.store.journal.at(ctx.saved.id, replaced)
    ctx.announce(FixUndone(Summary.of(entries[-1]).public))
    again = [again_button(entries[0].interaction_id)]
    for card in await ctx.store.cards.of_entry(ctx.saved.id, entries[-1].seq):
        ctx.outbox.revisions.append(Revision(card, ctx.render(Restated(card.line, controls=again))))


async def take_back_attack(ctx: Context, changes: Form) -> list[SavedOrder]:
    """For a fix, which plays these orders again. `ctx.dice` then gives the same faces."""
    if not changes.given():
        raise Refusal("Say what to change about the last attack, such as its target or its range.")
    chain = _last_attack(await _steps(ctx))
    live = [step for step in reversed(chain) if step.entry.status == "live"]
    for step in chain:
        await _unwind(ctx, step)
    ctx.summary.origin, ctx.summary.replaces = chain[-1].entry.seq, [step.entry.seq for step in live]
    ctx.statuses = dict.fromkeys(ctx.summary.replaces, "replaced")
    ctx.dice = Dice(
        ctx.dice.rng, replay=[*(face for step in live for face in step.summary.faces), *live[-1].summary.promised_faces]
    )
    ctx.summary.settling_faces = live[0].summary.settling_faces
    ctx.narration = live[0].entry.narration
    return live[0].summary.orders


def _last_attack(steps: list[Step]) -> list[Step]:
    """The last action's attack with any rulings and fixes since, newest first."""
    origin = steps and (steps[0].summary.origin or steps[0].entry.seq)
    for length, step in enumerate(steps, 1):
        if step.entry.seq == origin and step.summary.orders:
            return steps[:length]
        if step.summary.origin != origin:
            break
    raise Refusal("/gm fix works only while an attack is the last action. Use /undo to get back to it.")
