"""The one connection to the SQLite file."""

import sqlite3
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, closing
from pathlib import Path
from typing import Any

import aiosqlite

from bot.store import migrations
from bot.store.errors import AlreadyCommitted, StorageFailure, UnusableDatabase

BUSY_SECONDS = 1.0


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
        except sqlite3.OperationalError as error:
            raise StorageFailure(str(error)) from error


@asynccontextmanager
async def open_database(path: Path) -> AsyncIterator[Database]:
    """Open the file, creating or migrating it as needed."""
    async with AsyncExitStack() as stack:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            version = inspect(path)
            connection = await stack.enter_async_context(
                aiosqlite.connect(path, isolation_level=None, timeout=BUSY_SECONDS)
            )
            await connection.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
                "PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;"
            )
            await migrations.migrate(connection, version)
        except (sqlite3.Error, OSError, UnicodeError) as error:
            raise UnusableDatabase(
                f"Cannot use the database {path}: {error}. Set TRUSTY_DB to a file that this user may write."
            ) from error
        yield Database(connection)


def inspect(path: Path) -> int:
    """The file's schema version, or 0 for a new one. It is only read, so a file that is refused stays as it was."""
    if path.is_dir():
        raise UnusableDatabase(f"{path} is a folder. Set TRUSTY_DB to a file, such as {path / 'trusty.db'}.")
    if not path.exists():
        return 0
    damaged = f"The database {path} is damaged or is no SQLite file, and was left as it is. Restore a backup."
    try:
        with closing(read_only(path)) as connection:
            version, application, tables, health = connection.execute(
                "SELECT user_version, application_id, (SELECT count(*) FROM sqlite_master), quick_check"
                " FROM pragma_user_version, pragma_application_id, pragma_quick_check(1)"
            ).fetchone()
    except sqlite3.OperationalError:
        raise
    except sqlite3.DatabaseError as error:
        raise UnusableDatabase(damaged) from error
    if health != "ok":
        raise UnusableDatabase(damaged)
    if tables and application != migrations.APPLICATION_ID:
        raise UnusableDatabase(f"{path} is another program's database, and was left as it is. Change TRUSTY_DB.")
    if version > len(migrations.scripts()):
        raise UnusableDatabase(
            f"{path} was saved by a newer Trusty (schema {version}), and was left as it is. Upgrade Trusty."
        )
    return int(version)


def read_only(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)
