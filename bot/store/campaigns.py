"""Loading and saving campaigns, through a bounded cache of what is on disk."""

from collections.abc import Sized

from cachetools import LRUCache
from pydantic_core import to_json

from bot.store.batches import Batches
from bot.store.database import Database
from bot.store.records import Change, Commit, Saved

UNDO_DEPTH = 50
CACHED_CHARACTERS = 32_000_000
CACHED_CHANNELS = 20_000
_CAMPAIGN_OVERHEAD = 10_000


def _weight(saved: Saved) -> int:
    return min(saved.size + _CAMPAIGN_OVERHEAD, CACHED_CHARACTERS)


def _json(value: object) -> str:
    return to_json(value).decode()


def _json_if_any(value: Sized) -> str | None:
    return _json(value) if value else None


def _as_row(saved: Saved, commit: Commit) -> list[object]:
    """The columns of the view `new_action`."""
    entry = commit.entry
    return [
        saved.id,
        *(entry.seq, entry.interaction_id, entry.at, entry.member, entry.command, entry.event, entry.narration),
        None if commit.head == saved.head else commit.head,
        _json_if_any([change for change in commit.changes if change.body is not None]),
        _json_if_any([change for change in commit.changes if change.body is None]),
        None if commit.snapshot is None else _json(commit.snapshot),
        UNDO_DEPTH,
        _json_if_any(commit.statuses),
        commit.forgotten,
    ]


class Campaigns:
    """Callers hold a campaign's lock from `load` to `commit`, which is what keeps the cache true."""

    def __init__(self, database: Database) -> None:
        self._database, self._actions = database, Batches(database, "new_action")
        self._saved: LRUCache[int, Saved] = LRUCache(CACHED_CHARACTERS, getsizeof=_weight)
        self._owners: LRUCache[int, int] = LRUCache(CACHED_CHANNELS)

    async def linked_to(self, channel: int) -> int | None:
        if (campaign := self._owners.get(channel)) is not None:
            return campaign
        for (campaign,) in await self._database.run("SELECT campaign_id FROM channels WHERE channel_id = ?", [channel]):
            self._owners[channel] = campaign
        return campaign

    def forget_links(self) -> None:
        """Call when a channel has left a campaign."""
        self._owners.clear()

    async def heads_in(self, guild: int) -> dict[int, str]:
        return dict(await self._database.run("SELECT id, head FROM campaigns WHERE guild_id = ?", [guild]))

    async def load(self, campaign: int) -> Saved | None:
        if saved := self._saved.get(campaign):
            return saved
        for guild, head, seq in await self._database.run(
            "SELECT guild_id, head, (SELECT ifnull(max(seq), 0) FROM journal WHERE campaign_id = campaigns.id)"
            " FROM campaigns WHERE id = ?",
            [campaign],
        ):
            saved = Saved(campaign, guild, head, seq)
            saved.apply(
                await self._database.run("SELECT kind, id, name, body FROM records WHERE campaign_id = ?", [campaign])
            )
            self._saved[campaign] = saved
        return saved

    async def create(self, guild: int, head: str, records: list[Change]) -> None:
        await self._database.run("INSERT INTO new_campaign VALUES (?, ?, ?)", [guild, head, _json(records)])

    @property
    def is_idle(self) -> bool:
        """Whether a commit would wait for no other."""
        return self._actions.is_idle

    async def commit(self, saved: Saved, commit: Commit) -> None:
        try:
            await self._actions.insert(_as_row(saved, commit))
        except BaseException:  # even a cancelled write may reach the disk, so the next action loads afresh
            self._saved.pop(saved.id, None)
            raise
        saved.head, saved.seq = commit.head, commit.entry.seq
        saved.apply(commit.changes)
        self._saved[saved.id] = saved  # its weight may have changed

    async def save_head(self, campaign: int, head: str) -> None:
        """For a change that is nobody's action."""
        self._saved.pop(campaign, None)
        await self._database.run("UPDATE campaigns SET head = ? WHERE id = ?", [head, campaign])
        self.forget_links()

    async def delete(self, campaign: int) -> None:
        self._saved.pop(campaign, None)
        await self._database.run("DELETE FROM campaigns WHERE id = ?", [campaign])
        self.forget_links()
