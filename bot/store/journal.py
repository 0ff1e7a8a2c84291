"""Reading the journal. It is written by `Campaigns.commit`."""

from bot.store.database import Database
from bot.store.records import Entry

_ENTRY = f"SELECT {', '.join(Entry._fields)} FROM journal"


class Journal:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def find(self, campaign: int, interaction: int) -> Entry | None:
        rows = await self._database.run(
            f"{_ENTRY} WHERE interaction_id = ? AND campaign_id = ?", [interaction, campaign]
        )
        return Entry(*rows[0]) if rows else None
