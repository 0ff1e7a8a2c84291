"""A campaign's channels and GMs."""

from collections.abc import Sequence

from bot.table.act import AnyAct
from bot.table.files import exporting
from bot.table.head import Role
from bot.table.results import Button, Listing, Notice, Row, Section
from rules import Refusal
from rules.limits import Limit
from rules.wording import count

CHANNELS = Limit(100, "channels linked to a campaign", "Threads follow their channel without a link.")


def _say_here(act: AnyAct, notice: Notice) -> None:
    act.show(notice)
    act.event.public.append(notice.line)


def link(act: AnyAct, channel: int, role: Role, warnings: Sequence[Row]) -> None:
    act.head.link(act.request, channel, role)
    CHANNELS.check(len(act.head.channels))
    if "play" not in act.head.channels.values():
        raise Refusal(f"This is the only play channel of {act.head.name}. Run that in another, private channel.")
    act.backstage = role == "gm"
    what = "its GM channel. What players would see is posted where they play" if act.backstage else "a play channel"
    _say_here(act, Notice(f"This channel is now linked to {act.head.name} as {what}.", warnings))


def unlink(act: AnyAct) -> None:
    place = act.request.place
    whole_forum = act.request.in_forum and place.channel not in act.head.channels
    if act.head.channels.pop((place.parent or 0) if whole_forum else place.channel, None) is None:
        raise Refusal("This thread only follows its channel. Run /campaign unlink there.")
    hint = [] if act.head.stage else ["It has no play channel now. Its GM can add one with /campaign link."]
    _say_here(act, Notice(f"This channel is no longer linked to {act.head.name}.", hint))


def set_gm(act: AnyAct, user: int, is_bot: bool, remove: bool) -> None:
    member = act.head.enrol(user)
    if remove != (member in act.head.gms):
        raise Refusal(f"That member is {'not' if remove else 'already'} a GM. /campaign info lists the GMs.")
    if remove and act.head.gms == [member]:
        raise Refusal("A campaign needs a GM. Add another with /campaign gm first.")
    if is_bot:
        raise Refusal("A bot cannot be a GM. Pick a person.")
    act.head.gms = [gm for gm in act.head.gms if gm != member] if remove else [*act.head.gms, member]
    _say_here(act, Notice(f"{act.head.name} now has {count(len(act.head.gms), 'GM')}.", [_gms(act)]))


def _gms(act: AnyAct) -> Row:
    return Row("GMs", "" if act.head.gms else "none", users=[act.head.members[gm] for gm in act.head.gms])


def info(act: AnyAct) -> None:
    head = act.head
    channels = [Row("Play" if role == "play" else "GM", channels=[channel]) for channel, role in head.channels.items()]
    line = f"{head.name} plays {act.game.title}, with {count(len(act.world.characters), 'character')}."
    act.show(Listing(line, head.name, [Section("", [_gms(act)]), Section("Channels", channels)]))


async def export(act: AnyAct) -> None:
    line = f"Here is {act.head.name}, without its log. It holds NPCs' numbers, so keep it from the players."
    act.confide(Notice(line, files=[await exporting.export_file(act)]))


async def ask_to_delete(act: AnyAct) -> None:
    line = f"Delete {act.head.name}, with its characters and its log? This cannot be undone, so keep this export."
    confirm = Button("Confirm", "delete", (act.request.user,), "danger")
    act.whisper(Notice(line, files=[await exporting.export_file(act)], controls=[confirm]))
