"""A campaign as a file."""

import asyncio
import io
import re
import zipfile
from collections.abc import Iterator
from typing import Any

from pydantic_core import to_json

from bot.table.act import AnyAct
from bot.table.files.uploads import UPLOAD_MIB
from bot.table.results import Upload

FORMAT = 1


def _records(act: AnyAct, kind: str) -> Iterator[dict[str, Any]]:
    active = {(player.id, player.active) for player in act.players.values()}
    for key in act.draft.shelves[kind]:
        item = act.draft.shelves[kind].as_saved(key).model_dump(mode="json")  # type: ignore[union-attr]
        if kind == "characters":
            user = act.head.user_of(item["owner"])
            item |= {"owner": user and str(user), "active": user is not None and (item["owner"], key) in active}
        if exported := act.game.export(act.world, kind, item):
            yield exported


def _json(act: AnyAct) -> bytes:
    """A record at a time, which keeps both the memory and each hold on the interpreter small."""
    envelope = {
        "format": FORMAT,
        "name": act.head.name,
        "system": act.head.system,
        "settings": act.world.settings.model_dump(mode="json"),
        "last_id": act.head.last_id,
        "session": act.session.model_dump(),
        "last_fight": act.head.last_fight if act.head.last_fight in act.world.fights else None,
    }
    file = io.BytesIO()
    file.write(to_json(envelope).removesuffix(b"}"))
    for kind in act.game.kinds:
        file.write(f',"{kind}":['.encode())
        file.writelines(b"," * bool(index) + to_json(item) for index, item in enumerate(_records(act, kind)))
        file.write(b"]")
    file.write(b"}")
    return file.getvalue()


async def export_file(act: AnyAct) -> Upload:
    """Off the event loop, since a campaign at its limits takes a second or two."""
    return await asyncio.to_thread(_pack, act)


def _pack(act: AnyAct) -> Upload:
    """JSON, zipped only if it would otherwise be too large to send or to upload again."""
    name = re.sub(r"[^a-z0-9]+", "-", act.head.name.lower()).strip("-") or "campaign"
    content = _json(act)
    if len(content) <= min(UPLOAD_MIB << 20, act.request.upload_limit):
        return Upload(f"{name}.json", content)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(f"{name}.json", content)
    return Upload(f"{name}.zip", packed.getvalue())
