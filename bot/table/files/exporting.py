"""A campaign as a file."""

import asyncio
import io
import json
import re
import zipfile
from typing import Any

from bot.table.act import AnyAct
from bot.table.files.uploads import UPLOAD_MIB
from bot.table.results import Upload

FORMAT = 1


def export(act: AnyAct) -> dict[str, Any]:
    data: dict[str, Any] = {"format": FORMAT, "name": act.head.name, "system": act.head.system}
    data["settings"] = act.world.settings.model_dump(mode="json")
    for kind in act.game.kinds:
        data[kind] = [item.model_dump(mode="json") for item in act.draft.shelves[kind].values()]
    data |= {"last_id": act.head.last_id, "session": act.session.model_dump()}
    active = {(player.id, player.active) for player in act.players.values()}
    for character in data["characters"]:
        user = act.head.user_of(character["owner"])
        character |= {
            "owner": user and str(user),
            "active": user is not None and (character["owner"], character["id"]) in active,
        }
    data["last_fight"] = act.head.last_fight if act.head.last_fight in act.world.fights else None
    act.game.export(data)
    return data


async def export_file(act: AnyAct) -> Upload:
    """Off the event loop, since a campaign at its limits takes a second or two."""
    return await asyncio.to_thread(_pack, act)


def _pack(act: AnyAct) -> Upload:
    """JSON, zipped only if it would otherwise be too large to send or to upload again."""
    name = re.sub(r"[^a-z0-9]+", "-", act.head.name.lower()).strip("-") or "campaign"
    content = json.dumps(export(act), ensure_ascii=False, separators=(",", ":")).encode()
    if len(content) <= min(UPLOAD_MIB << 20, act.request.upload_limit):
        return Upload(f"{name}.json", content)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(f"{name}.json", content)
    return Upload(f"{name}.zip", packed.getvalue())
