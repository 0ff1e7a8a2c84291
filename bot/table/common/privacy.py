"""`/forget-me`, and the end of a server's data after it removes the bot."""

from collections.abc import Collection

from bot.table.act import AnyAct
from bot.table.request import Request
from bot.table.results import Button, Notice, Outcome
from bot.table.table import Table
from rules import Refusal
from rules.wording import count

KEPT_DAYS = 30


async def ask(table: Table, request: Request) -> Outcome:
    line = "Erase your Discord id and your narration from every campaign, on every server? This cannot be undone."
    rows = ["Your characters stay, with no player. You stop being a GM anywhere."]
    return Outcome(Notice(line, rows, controls=[Button("Confirm", "forget", (request.user,), "danger")]), private=True)


async def forget(table: Table, request: Request, asker: str) -> Outcome:
    if int(asker) != request.user:
        raise Refusal("Only whoever ran /forget-me can confirm it.")
    campaigns = await table.store.retention.campaigns_with(request.user)
    for campaign in campaigns:
        async with table.open(request, campaign) as act:
            if (member := act.member) is not None:
                await table.store.journal.forget(campaign, member, act.saved.seq)
                await act.compute(_remove, act, member)
                _, after = await act.compute(act.draft.differences)
                await table.store.campaigns.commit(act.saved, act.to_commit([], after, undoable=False, member=None))
    await table.store.retention.scrub()
    return Outcome(
        Notice(f"Trusty has forgotten you, in {count(len(campaigns), 'campaign')}."), private=True, in_place=True
    )


def _remove(act: AnyAct, member: int) -> None:
    """Undo may bring the member id back, but nothing leads from it to a person any more."""
    del act.head.members[member]
    act.head.gms = [gm for gm in act.head.gms if gm != member]
    act.players.pop(member, None)
    for character in act.world.characters.values():
        if character.owner == member:
            character.owner = None


async def sweep(table: Table, present: Collection[int], now: int) -> int:
    """Given the servers that the bot is in, delete the campaigns of those long gone, and return how many."""
    await table.store.retention.note_departures(present, now)
    expired = await table.store.retention.campaigns_left_by(now - KEPT_DAYS * 24 * 3600)
    for campaign in expired:
        async with table.lock("campaign", campaign):
            await table.store.campaigns.delete(campaign)
    if expired:
        await table.store.retention.scrub()
    return len(expired)
