"""Which messages show which entries, so that a card can be struck out or retired later."""

from bot.store.database import Database
from bot.store.errors import AlreadyCommitted
from bot.store.records import Posted

_POSTED = f"SELECT {', '.join(Posted._fields)} FROM cards"


class Cards:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def remember(self, campaign: int, card: Posted) -> None:
        # The campaign may have been deleted while its card was on the way.
        await self._database.run(
            "INSERT OR REPLACE INTO cards SELECT id, ?, ?, ?, ?, ? FROM campaigns WHERE id = ?", [*card, campaign]
        )

    async def of_entry(self, campaign: int, seq: int) -> list[Posted]:
        rows = await self._database.run(f"{_POSTED} WHERE campaign_id = ? AND seq = ?", [campaign, seq])
        return [Posted(*row) for row in rows]

    async def in_slot(self, campaign: int, slot: str) -> list[Posted]:
        """Oldest first."""
        rows = await self._database.run(
            f"{_POSTED} WHERE campaign_id = ? AND slot = ? ORDER BY message_id, seq", [campaign, slot]
        )
        return [Posted(*row) for row in rows]

    async def vacate(self, campaign: int, card: Posted) -> None:
        await self._database.run(
            "UPDATE cards SET slot = NULL WHERE campaign_id = ? AND seq = ? AND message_id = ?",
            [campaign, card.seq, card.message_id],
        )

    async def press_once(self, button: int) -> bool:
        """For a button outside any campaign: whether this is its first press."""
        try:
            await self._database.run("INSERT INTO pressed VALUES (?)", [button])
        except AlreadyCommitted:
            return False
        return True
