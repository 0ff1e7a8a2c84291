"""A campaign's channels and GMs."""

from collections.abc import Sequence

from bot.engine.context import Context
from bot.engine.messages import Button, Listing, Notice, Row, Section
from bot.engine.meta import Role
from bot.files import exporting
from rules import Refusal
from rules.limits import Limit
from rules.wording import count

CHANNELS = Limit(100, "channels linked to a campaign", "Threads follow their channel without a link.")


def _say_here(ctx: Context, notice: Notice) -> None:
    ctx.reply(notice)
    ctx.summary.public.append(notice.line)


def link(ctx: Context, channel: int, role: Role, warnings: Sequence[Row]) -> None:
    ctx.meta.link(ctx.request, channel, role)
    CHANNELS.check(len(ctx.meta.channels))
    if "play" not in ctx.meta.channels.values():
        raise Refusal(f"This is the only play channel of {ctx.meta.name}. Run that in another, private channel.")
    ctx.in_gm_channel = role == "gm"
    what = "its GM channel. What players would see is posted where they play" if ctx.in_gm_channel else "a play channel"
    _say_here(ctx, Notice(f"This channel is now linked to {ctx.meta.name} as {what}.", warnings))


def unlink(ctx: Context) -> None:
    place = ctx.request.place
    whole_forum = ctx.request.in_forum and place.channel not in ctx.meta.channels
    if ctx.meta.channels.pop((place.parent or 0) if whole_forum else place.channel, None) is None:
        raise Refusal("This thread only follows its channel. Run /campaign unlink there.")
    hint = [] if ctx.meta.play_place else ["It has no play channel now. Its GM can add one with /campaign link."]
    _say_here(ctx, Notice(f"This channel is no longer linked to {ctx.meta.name}.", hint))


def set_gm(ctx: Context, user: int, is_bot: bool, remove: bool) -> None:
    member = ctx.meta.enrol(user)
    if remove != (member in ctx.meta.gms):
        raise Refusal(f"That member is {'not' if remove else 'already'} a GM. /campaign info lists the GMs.")
    if remove and ctx.meta.gms == [member]:
        raise Refusal("A campaign needs a GM. Add another with /campaign gm first.")
    if is_bot:
        raise Refusal("A bot cannot be a GM. Pick a person.")
    ctx.meta.gms = [gm for gm in ctx.meta.gms if gm != member] if remove else [*ctx.meta.gms, member]
    _say_here(ctx, Notice(f"{ctx.meta.name} now has {count(len(ctx.meta.gms), 'GM')}.", [_gms(ctx)]))


def _gms(ctx: Context) -> Row:
    return Row("GMs", "" if ctx.meta.gms else "none", users=[ctx.meta.members[gm] for gm in ctx.meta.gms])


def info(ctx: Context) -> None:
    meta = ctx.meta
    channels = [Row("Play" if role == "play" else "GM", channels=[channel]) for channel, role in meta.channels.items()]
    line = f"{meta.name} plays {ctx.game.title}, with {count(len(ctx.world.characters), 'character')}."
    ctx.reply(Listing(line, meta.name, [Section("", [_gms(ctx)]), Section("Channels", channels)]))


async def export(ctx: Context) -> None:
    line = f"Here is {ctx.meta.name}, without its log. It holds NPCs' numbers, so keep it from the players."
    ctx.reply_secret(Notice(line, files=[await exporting.export_file(ctx)]))


async def ask_to_delete(ctx: Context) -> None:
    line = f"Delete {ctx.meta.name}, with its characters and its log? This cannot be undone, so keep this export."
    confirm = Button("Confirm", "delete", (ctx.request.user,), "danger")
    ctx.reply_private(Notice(line, files=[await exporting.export_file(ctx)], controls=[confirm]))
