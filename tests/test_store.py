import asyncio
import logging
import sqlite3
from contextlib import closing

import pytest

from bot import logs
from bot.store import Store, campaigns, migrations
from bot.store.database import open_database
from bot.store.errors import AlreadyCommitted, UnusableDatabase
from bot.store.records import Change, Commit, Entry
from bot.wire.door import Door
from rules import Refusal


def version_of(path):
    with closing(sqlite3.connect(path)) as database:
        return database.execute("PRAGMA user_version").fetchone()[0]


async def test_commits_are_durable(tmp_path):
    async with open_database(tmp_path / "new" / "t.db") as database:
        assert [await database.run(f"PRAGMA {name}") for name in ("journal_mode", "synchronous")] == [
            [("wal",)],
            [(2,)],
        ]


async def test_a_migration_follows_a_copy_and_a_failed_one_changes_nothing(tmp_path, monkeypatch):
    path, released = tmp_path / "t.db", migrations.scripts()
    async with open_database(path):
        pass
    monkeypatch.setattr(migrations, "scripts", lambda: [*released, "CREATE TABLE extra (x); SELECT nonsense"])
    with pytest.raises(UnusableDatabase):
        async with open_database(path):
            pass
    assert version_of(path) == len(released)
    monkeypatch.setattr(migrations, "scripts", lambda: [*released, "CREATE TABLE extra (x)"])
    async with open_database(path):
        pass
    assert (version_of(path), version_of(tmp_path / f"t.db.schema-{len(released)}.bak")) == (
        len(released) + 1,
        len(released),
    )


async def commit(store, campaign, interaction):
    saved = await store.campaigns.load(campaign)
    entry = Entry(saved.seq + 1, interaction, 0, None, "test", "{}", None)
    await store.campaigns.commit(
        saved, Commit(entry, saved.head, [Change("thing", interaction, "", "x" * 3000)], [], {})
    )


async def test_one_repeat_in_a_shared_commit_does_not_fail_the_others_and_the_cache_stays_bounded(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(campaigns, "CACHED_CHARACTERS", 30_000)
    async with open_database(tmp_path / "t.db") as database:
        store = Store(database)
        for campaign in range(1, 7):
            await store.campaigns.create(1, '{"channels": {}}', [])
            await commit(store, campaign, campaign)
        done = await asyncio.gather(
            *(commit(store, n, n if n == 4 else 100 + n) for n in range(1, 7)), return_exceptions=True
        )
        assert [type(outcome) for outcome in done] == [type(None)] * 3 + [AlreadyCommitted] + [type(None)] * 2
        assert [len((await store.campaigns.load(n)).records["thing"]) for n in range(1, 7)] == [2, 2, 2, 1, 2, 2]
        assert len(store.campaigns._saved) < 3


def test_the_rate_limit_is_for_each_user_and_lifts_after_a_minute():
    now = [0.0]
    door = Door(2, lambda: now[0])
    for user in (1, 1, 2):
        door.admit(user)
    now[0] = 59.5
    with pytest.raises(Refusal, match="in 1 second"):
        door.admit(1)
    now[0] = 60
    door.admit(1)


def test_a_logged_exception_leaves_out_its_message():
    typed = "private" + " words"
    with pytest.raises(ValueError, match=typed) as caught:
        int(typed)
    record = logging.LogRecord("bot", logging.ERROR, "", 0, "failed", (), (ValueError, caught.value, caught.tb))
    logged = logs.WithoutMessages().format(record)
    assert "ValueError" in logged and "int(typed)" in logged and typed not in logged
