"""The one connection to the SQLite file."""

import logging
import sqlite3
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from typing import Any

import aiosqlite

from bot.store import backups, files, migrations
from bot.store.errors import AlreadyCommitted, StorageFailure, UnusableDatabase

log = logging.getLogger(__name__)

BUSY_SECONDS = 1.0
_PRAGMAS = (
    "journal_mode = WAL",
    "synchronous = FULL",
    "foreign_keys = ON",
    "secure_delete = ON",
    "temp_store = MEMORY",
    "cache_size = -512",
)


class Database:
    """Every write is a single statement that commits by itself, so coroutines never share a transaction."""

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection

    async def run(self, sql: str, parameters: Sequence[object] | Mapping[str, object] = ()) -> list[Any]:
        try:
            return list(await self._connection.execute_fetchall(sql, parameters))
        except sqlite3.IntegrityError as error:
            if ".interaction_id" in str(error):
                raise AlreadyCommitted from error
            raise
        except sqlite3.DatabaseError as error:
            raise StorageFailure(str(error)) from error


@asynccontextmanager
async def open_database(path: Path) -> AsyncIterator[Database]:
    """Open the file for this process alone, creating or migrating it as needed."""
    async with AsyncExitStack() as stack:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            version = files.inspect(path)
            stack.enter_context(files.only_bot_on(path))
            if 0 < version < len(migrations.scripts()):
                backups.back_up(path, copy := path.with_name(f"{path.name}.schema-{version}.bak"))
                log.info("Migrating the database. A copy from before is at %s", copy)
            connecting = aiosqlite.connect(path, isolation_level=None, timeout=BUSY_SECONDS)
            connection = await stack.enter_async_context(connecting)
            await connection.executescript("".join(f"PRAGMA {pragma};" for pragma in _PRAGMAS))
            await migrations.migrate(connection, version)
        except (sqlite3.Error, OSError, UnicodeError) as error:
            advice = "Set TRUSTY_DB to a file that this user may write."
            raise UnusableDatabase(f"Cannot use the database {path}: {error}. {advice}") from error
        yield Database(connection)
