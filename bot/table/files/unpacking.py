"""An export's bytes as a draft that is whole and sound, or a refusal that says what is wrong with them."""

import json
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import ConfigDict, Field, ValidationError

from bot.store.records import Saved
from bot.table.draft import Draft
from bot.table.files.exporting import FORMAT
from bot.table.files.uploads import ZIP_MAGIC, unzipped
from bot.table.games import GAMES
from bot.table.head import Head, System
from bot.table.seating import ONLY, Session
from rules import Refusal
from rules.integrity import require
from rules.model import Id, M, Model, TypedName, explain
from rules.wording import series
from rules.world import AnyWorld


class Envelope(Model):
    """An export's own keys. The others are the game's collections."""

    format: int
    name: TypedName
    system: System
    settings: dict[str, Any]
    last_id: Id = 0
    last_fight: Id | None = None
    session: Session = Field(default_factory=Session)


class Ownership(Model):
    model_config = ConfigDict(extra="ignore")

    id: Id
    owner: Annotated[int, Field(gt=0, lt=2**63)] | None = None
    active: bool = False


@dataclass
class Unpacked:
    head: Head
    draft: Draft
    world: AnyWorld
    owners: dict[int, Ownership]


def unpack(content: bytes) -> Unpacked:
    data = _json(content)
    if not isinstance(data, dict) or not isinstance(data.get("format"), int | float):
        raise Refusal("That is no Trusty export: it has no format number. /campaign export makes one.")
    if data["format"] != FORMAT:
        raise Refusal(
            f"That export has format {data['format']}, and this Trusty reads up to {FORMAT}. Ask its host to upgrade."
        )
    try:
        return _unpack(data)
    except Refusal as refusal:
        raise Refusal(f"That export cannot be used: {refusal} Nothing was imported.") from None


def _json(content: bytes) -> object:
    if content.startswith(ZIP_MAGIC):
        with unzipped(content) as archive:
            inside = [name for name in archive.namelist() if name.endswith(".json") and not name.startswith("__MACOSX")]
            if len(inside) != 1:
                raise Refusal("That archive does not hold exactly one .json file. Upload the export itself.")
            content = archive.read(inside[0])
    try:
        return json.loads(content)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise Refusal(f"That file is cut off or is not JSON: see {where}. Upload the export as it was saved.") from None
    except (ValueError, RecursionError):
        raise Refusal("That file is cut off or is not JSON in UTF-8. Upload the export as it was saved.") from None


def _unpack(data: dict[str, Any]) -> Unpacked:
    envelope = _read(Envelope, {key: data.pop(key) for key in Envelope.model_fields if key in data}, "")
    game = GAMES[envelope.system]
    require(
        data.keys() == game.kinds.keys(), f"{series(sorted(data.keys() ^ game.kinds.keys()))} is missing or unknown"
    )
    for kind, items in data.items():
        require(
            isinstance(items, list) and all(isinstance(item, dict) for item in items), f"{kind} is no list of objects"
        )
    owners = [_read(Ownership, item, f"characters.{index}") for index, item in enumerate(data["characters"])]
    for character in data["characters"]:
        character["owner"] = None
        character.pop("active", None)
    game.unpack(data)
    head = Head(name=envelope.name, system=envelope.system, last_id=envelope.last_id, last_fight=envelope.last_fight)
    draft, ids = game.draft(Saved(0, 0, "")), []
    draft.shelves["settings"][ONLY] = _read(game.settings, envelope.settings, "settings")
    # The log does not come along, so a running session goes on from an empty one.
    draft.shelves["session"][ONLY] = envelope.session.model_copy(update={"since": envelope.session.since and 0})
    for kind, model in game.kinds.items():
        for index, item in enumerate(data[kind]):
            record: Any = _read(model, item, f"{kind}.{index}")
            draft.shelves[kind][record.id] = record
            ids.append(record.id)
    require(len(set(ids)) == len(ids) and 0 not in ids, "two things share an id, or one has the id 0")
    head.last_id = max([head.last_id, *ids])
    world = game.open(draft, head)
    game.verify(world)
    return Unpacked(head, draft, world, {own.id: own for own in owners})


def _read(model: type[M], item: object, where: str) -> M:
    try:
        return model.model_validate(item)
    except ValidationError as error:
        first = error.errors()[0]
        path = ".".join([where, *map(str, first["loc"])]).lstrip(".")[:100]
        raise Refusal(
            f"{path} is an unknown key." if first["type"] == "extra_forbidden" else explain(first, path)
        ) from None
