"""Reading the journal. It is written by `Campaigns.commit`."""

import json

from bot.store.database import Database
from bot.store.records import Change, Entry

_COLUMNS = ", ".join(Entry._fields)
_ENTRY = f"SELECT {_COLUMNS} FROM journal"


class Journal:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def find(self, campaign: int, interaction: int) -> Entry | None:
        rows = await self._database.run(
            f"{_ENTRY} WHERE interaction_id = ? AND campaign_id = ?", [interaction, campaign]
        )
        return Entry(*rows[0]) if rows else None

    async def latest(self, campaign: int, most: int) -> list[Entry]:
        """Newest first."""
        rows = await self._database.run(f"{_ENTRY} WHERE campaign_id = ? ORDER BY seq DESC LIMIT ?", [campaign, most])
        return [Entry(*row) for row in rows]

    async def undoable(self, campaign: int, most: int) -> list[tuple[Entry, list[Change]]]:
        """The entries that can still be undone, newest first, each with the records as they were before it."""
        rows = await self._database.run(
            f"SELECT {_COLUMNS}, records FROM snapshots JOIN journal USING (campaign_id, seq)"
            " WHERE campaign_id = ? ORDER BY seq DESC LIMIT ?",
            [campaign, most],
        )
        return [(Entry(*entry), [Change(*change) for change in json.loads(records)]) for *entry, records in rows]

    async def live_since(self, campaign: int, seq: int) -> list[Entry]:
        """Oldest first, without what was undone or replaced."""
        sql = f"{_ENTRY} WHERE campaign_id = ? AND seq > ? AND status = 'live' ORDER BY seq"
        return [Entry(*row) for row in await self._database.run(sql, [campaign, seq])]

    async def at(self, campaign: int, seqs: list[int]) -> list[Entry]:
        """Oldest first."""
        sql = f"{_ENTRY} WHERE campaign_id = ? AND seq IN (SELECT value FROM json_each(?)) ORDER BY seq"
        return [Entry(*row) for row in await self._database.run(sql, [campaign, json.dumps(seqs)])]
