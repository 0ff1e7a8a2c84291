"""`/undo` and `/gm fix`. They read the journal, so they work for every command without its help."""

from typing import NamedTuple

from bot.store.campaigns import UNDO_DEPTH
from bot.store.records import Change, Entry, unpack
from bot.table.act import AnyAct
from bot.table.common.attacks import again_button
from bot.table.events import Event
from bot.table.results import Notice, Revision
from rules import Refusal
from rules.dice import Dice


class Step(NamedTuple):
    entry: Entry
    event: Event


async def _steps(act: AnyAct) -> list[Step]:
    return [Step(entry, Event.of(entry)) for entry in await act.store.journal.undoable(act.saved.id)]


async def _unwind(act: AnyAct, step: Step) -> list[Change]:
    """Put the records back as they were before a step, strike its cards out, and return those records."""
    snapshot = await act.compute(unpack, await act.store.journal.snapshot(act.saved.id, step.entry.seq))
    await act.compute(act.restore, snapshot)
    await act.all_sent()
    cards = await act.store.cards.of_entry(act.saved.id, step.entry.seq)
    struck = {revision.card.message_id for revision in act.script.revisions}
    act.script.revisions += [Revision(card) for card in cards if card.message_id not in struck]
    for fight in act.venues:
        if (place := act.place_of(fight)) and any(card.channel_id == place.channel for card in cards):
            act.concern(fight)
    return snapshot


async def undo(act: AnyAct) -> None:
    steps = await _steps(act)
    if not steps:
        raise Refusal(f"There is nothing left to undo. Undo reaches {UNDO_DEPTH} actions back.")
    entry, event = step = steps[0]
    if not act.is_gm and (act.member is None or entry.member != act.member):
        raise Refusal("The last action was not yours. Ask a GM to undo it.")
    if not act.is_gm and (event.final or event.secret):
        raise Refusal("A roll or a ruling stands unless a GM undoes it. Ask one.")
    snapshot = await _unwind(act, step)
    act.statuses = {entry.seq: "undone", **dict.fromkeys(event.replaces, "live")}
    if event.replaces:
        await _reinstate(act, event.replaces)
    elif event.public:
        act.announce(Notice(f"Undone: {event.public[0]}", event.public[1:]))
    else:
        act.confide(Notice(f"Undone: {event.secret}"))
    for result in await act.game.reopened(act, snapshot) if act.game.reopened else []:
        revisions = act.script.revisions
        if entry.command.startswith("button") and event.origin and revisions:
            revisions[0] = revisions[0]._replace(result=result)  # the ruling was made on this very card
        else:
            act.script.asides.append((None, result))


async def _reinstate(act: AnyAct, replaced: list[int]) -> None:
    """After a fix is undone: the attack that it replaced gets back its line and its Again."""
    entries = await act.store.journal.at(act.saved.id, replaced)
    standing = " ".join(Event.of(entries[-1]).public)
    act.announce(Notice(f"The fix is undone, and this stands again: {standing}"))
    again = [again_button(entries[0].interaction_id)]
    for card in await act.store.cards.of_entry(act.saved.id, entries[-1].seq):
        act.script.revisions.append(Revision(card, Notice(card.line, controls=again)))


async def fix(act: AnyAct) -> None:
    if not act.request.options:
        raise Refusal("Say what to change about the last attack, such as its target or its range.")
    chain = _last_attack(await _steps(act))
    live = [step for step in reversed(chain) if step.entry.status == "live"]
    for step in chain:
        await _unwind(act, step)
    act.event.origin, act.event.replaces = chain[-1].entry.seq, [step.entry.seq for step in live]
    act.statuses = dict.fromkeys(act.event.replaces, "replaced")
    act.dice = Dice(
        act.dice.rng, replay=[*(face for step in live for face in step.event.faces), *live[-1].event.promised_faces]
    )
    act.event.settling_faces = live[0].event.settling_faces
    act.narration = live[0].entry.narration
    await act.compute(act.game.fix, act, live[0].event.orders)


def _last_attack(steps: list[Step]) -> list[Step]:
    """The last action's attack with any rulings and fixes since, newest first."""
    origin = steps and (steps[0].event.origin or steps[0].entry.seq)
    for length, step in enumerate(steps, 1):
        if step.entry.seq == origin and step.event.orders:
            return steps[:length]
        if step.event.origin != origin:
            break
    raise Refusal("/gm fix works only while an attack is the last action. Use /undo to get back to it.")
