"""What the engine needs to know of a game: how its world is kept."""

from collections.abc import Mapping
from typing import Any, ClassVar

from bot.engine.draft import Draft
from bot.engine.meta import CampaignMeta
from bot.engine.state import ONLY, FightChannel, Player, Session
from bot.store.records import Saved
from rules.house import Settings
from rules.model import Model


class StoredGame:
    title: ClassVar[str]
    world: ClassVar[type[Any]]
    settings: ClassVar[type[Settings]]
    kinds: ClassVar[Mapping[str, type[Model]]]
    """The world's collections, by the name that is also their key in the database and in an export."""

    def draft(self, saved: Saved) -> Draft:
        beside = {"settings": self.settings, "session": Session, "players": Player, "venues": FightChannel}
        return Draft(saved, {**self.kinds, **beside})  # type: ignore[dict-item]

    def open(self, draft: Draft, meta: CampaignMeta) -> Any:
        collections = {kind: draft.records[kind] for kind in self.kinds}
        return self.world(settings=draft.records["settings"][ONLY], new_id=meta.new_id, **collections)
