"""A campaign as a file."""

import asyncio
import io
import re
import zipfile
from collections.abc import Iterator
from typing import Any

from pydantic_core import to_json

from bot.engine.context import Context
from bot.engine.messages import Upload
from bot.files.uploads import UPLOAD_MIB

FORMAT = 1


def _records(ctx: Context, kind: str) -> Iterator[dict[str, Any]]:
    active = {(player.id, player.active) for player in ctx.players.values()}
    for key in ctx.draft.records[kind]:
        item = ctx.draft.records[kind].as_saved(key).model_dump(mode="json")  # type: ignore[union-attr]
        if kind == "characters":
            user = ctx.meta.user_of(item["owner"])
            item |= {"owner": user and str(user), "active": user is not None and (item["owner"], key) in active}
        if exported := ctx.game.export(ctx.world, kind, item):
            yield exported


def _json(ctx: Context) -> bytes:
    """A record at a time, which keeps both the memory and each hold on the interpreter small."""
    envelope = {
        "format": FORMAT,
        "name": ctx.meta.name,
        "system": ctx.meta.system,
        "settings": ctx.world.settings.model_dump(mode="json"),
        "last_id": ctx.meta.last_id,
        "session": ctx.session.model_dump(),
        "last_fight": ctx.meta.last_fight if ctx.meta.last_fight in ctx.world.fights else None,
    }
    file = io.BytesIO()
    file.write(to_json(envelope).removesuffix(b"}"))
    for kind in ctx.game.kinds:
        file.write(f',"{kind}":['.encode())
        file.writelines(b"," * bool(index) + to_json(item) for index, item in enumerate(_records(ctx, kind)))
        file.write(b"]")
    file.write(b"}")
    return file.getvalue()


async def export_file(ctx: Context) -> Upload:
    """Off the event loop, since a campaign at its limits takes a second or two."""
    return await asyncio.to_thread(_pack, ctx)


def _pack(ctx: Context) -> Upload:
    """JSON, zipped only if it would otherwise be too large to send or to upload again."""
    name = re.sub(r"[^a-z0-9]+", "-", ctx.meta.name.lower()).strip("-") or "campaign"
    content = _json(ctx)
    if len(content) <= min(UPLOAD_MIB << 20, ctx.request.upload_limit):
        return Upload(f"{name}.json", content)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(f"{name}.json", content)
    return Upload(f"{name}.zip", packed.getvalue())
