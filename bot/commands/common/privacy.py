"""`/forget-me`, and the end of a server's data after it removes the bot."""

from collections.abc import Collection

from bot.engine.context import Context
from bot.engine.engine import Engine
from bot.engine.messages import Button, Notice, Outcome
from bot.engine.request import Request
from rules import Refusal
from rules.wording import count

KEPT_DAYS = 30


async def ask(engine: Engine, request: Request) -> Outcome:
    line = "Erase your Discord id and your narration from every campaign, on every server? This cannot be undone."
    rows = ["Your characters stay, with no player. You stop being a GM anywhere."]
    return Outcome(Notice(line, rows, controls=[Button("Confirm", "forget", (request.user,), "danger")]), private=True)


async def forget(engine: Engine, request: Request, asker: str) -> Outcome:
    if int(asker) != request.user:
        raise Refusal("Only whoever ran /forget-me can confirm it.")
    campaigns = await engine.store.retention.campaigns_with(request.user)
    for campaign in campaigns:
        async with engine.open(request, campaign) as ctx:
            if (member := ctx.member) is not None:
                await engine.store.journal.forget(campaign, member, ctx.saved.seq)
                await ctx.compute(_remove, ctx, member)
                _, after = await ctx.compute(ctx.draft.differences)
                await engine.store.campaigns.commit(ctx.saved, ctx.to_commit([], after, undoable=False, member=None))
    await engine.store.retention.scrub()
    return Outcome(
        Notice(f"Trusty has forgotten you, in {count(len(campaigns), 'campaign')}."), private=True, in_place=True
    )


def _remove(ctx: Context, member: int) -> None:
    """Undo may bring the member id back, but nothing leads from it to a person any more."""
    del ctx.meta.members[member]
    ctx.meta.gms = [gm for gm in ctx.meta.gms if gm != member]
    ctx.players.pop(member, None)
    for character in ctx.world.characters.values():
        if character.owner == member:
            character.owner = None


async def sweep(engine: Engine, present: Collection[int], now: int) -> int:
    """Given the servers that the bot is in, delete the campaigns of those long gone, and return how many."""
    await engine.store.retention.note_departures(present, now)
    expired = await engine.store.retention.campaigns_left_by(now - KEPT_DAYS * 24 * 3600)
    for campaign in expired:
        async with engine.lock("campaign", campaign):
            await engine.store.campaigns.delete(campaign)
    if expired:
        await engine.store.retention.scrub()
    return len(expired)
