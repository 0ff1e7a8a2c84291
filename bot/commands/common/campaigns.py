"""Commands on a campaign that is there: its GMs, its details, its export and its end."""

from dataclasses import replace
from typing import Annotated, Literal

from bot.commands.game import Context
from bot.engine import Button, Call, Command, Does, Outcome, Result, Who, button
from bot.engine.meta import CampaignMeta
from bot.engine.request import User
from bot.files.exporting import export_file
from rules import Refusal


class GmsChanged(Result):
    meta: CampaignMeta


class CampaignInfo(Result):
    meta: CampaignMeta
    game: str
    characters: int
    page: int


class CampaignSaved(Result):
    name: str
    occasion: Literal["asked", "before deleting", "deleted"]


class CampaignDeleted(Result):
    name: str


@Command("campaign gm", "Make someone a GM of this campaign", Who.MANAGER, Does.CHANGE_FOR_GOOD)
def set_gm(
    ctx: Context, user: Annotated[User, "The member"], remove: Annotated[bool, "Take the role away instead"] = False
) -> None:
    member = ctx.meta.enrol(user.id)
    if remove != (member in ctx.meta.gms):
        raise Refusal(f"That member is {'not' if remove else 'already'} a GM. /campaign info lists the GMs.")
    if remove and ctx.meta.gms == [member]:
        raise Refusal("A campaign needs a GM. Add another with /campaign gm first.")
    if user.is_bot:
        raise Refusal("A bot cannot be a GM. Pick a person.")
    ctx.meta.gms = [gm for gm in ctx.meta.gms if gm != member] if remove else [*ctx.meta.gms, member]
    ctx.reply(GmsChanged(ctx.meta))


@Command("campaign info", "Show this campaign's game, GMs and channels", Who.MANAGER, Does.READ, paged=True)
def info(ctx: Context) -> None:
    ctx.reply(CampaignInfo(ctx.meta, ctx.game.title, len(ctx.world.characters), ctx.request.page))


@Command("campaign export", "Save this campaign as a file", Who.GM, Does.READ, heavy=True)
def export(ctx: Context) -> None:
    ctx.reply_secret(CampaignSaved(ctx.meta.name, "asked", files=[export_file(ctx)]))


@Command(
    "campaign delete", "Delete this campaign, after you confirm and get its export", Who.MANAGER, Does.READ, heavy=True
)
def ask_to_delete(ctx: Context) -> None:
    confirm = Button("Confirm", "delete", (ctx.request.user,), "danger")
    ctx.reply_private(CampaignSaved(ctx.meta.name, "before deleting", files=[export_file(ctx)], controls=[confirm]))


@button("delete", Who.MANAGER, Does.CHANGE_FOR_GOOD)
async def delete(call: Call, asker: int) -> Outcome:
    """The export went out with the question, and goes out again as it now stands."""
    engine, request = call
    if asker != request.user:
        raise Refusal("Only whoever ran /campaign delete can confirm it.", "Run it yourself to get your own button.")
    async with engine.lock("server", request.guild or 0), engine.open(request) as ctx:
        file, name = await ctx.compute(export_file, ctx), ctx.meta.name
        await engine.store.campaigns.delete(ctx.saved.id)
    await engine.store.retention.scrub()
    outcome = call.reply(CampaignSaved(name, "deleted", files=[file]), private=True)
    return replace(outcome, posts=[(request.place.channel, engine.render(CampaignDeleted(name)))])
