"""Group commit: rows that arrive while the disk is busy share the next statement, and so its one sync."""

import asyncio
from collections.abc import Sequence
from functools import cache
from itertools import chain

from bot.store.database import Database
from bot.store.errors import StorageFailure

MOST_ROWS = 12

Row = Sequence[object]
Waiting = tuple[Row, "asyncio.Future[None]"]


class Batches:
    def __init__(self, database: Database, table: str) -> None:
        self._database, self._table = database, table
        self._waiting: list[Waiting] = []
        self._busy = False
        self._drainer: asyncio.Task[None] | None = None

    @property
    def is_idle(self) -> bool:
        return not self._busy

    async def insert(self, row: Row) -> None:
        """Returns once this row is on disk. A lone row waits for nothing."""
        if self._busy:
            self._waiting.append((row, done := asyncio.get_running_loop().create_future()))
            await done
            return
        self._busy = True
        try:
            await self._run([row])
        finally:
            self._busy = bool(self._waiting)
            if self._busy:
                self._drainer = asyncio.create_task(self._drain())

    async def _run(self, rows: Sequence[Row]) -> None:
        await self._database.run(_statement(self._table, len(rows[0]), len(rows)), list(chain(*rows)))

    async def _drain(self) -> None:
        while batch := self._waiting[:MOST_ROWS]:
            del self._waiting[:MOST_ROWS]
            await self._write(batch)
        self._busy = False

    async def _write(self, batch: list[Waiting]) -> None:
        try:
            await self._run([row for row, _ in batch])
        except Exception as error:
            if len(batch) > 1 and not isinstance(error, StorageFailure):
                # One row's own fault has rolled them all back, and must not fail the others.
                for waiting in batch:
                    await self._write([waiting])
            else:
                _finish(batch, error)
        else:
            _finish(batch, None)


@cache
def _statement(table: str, columns: int, rows: int) -> str:
    row = f"({', '.join('?' * columns)})"
    return f"INSERT INTO {table} VALUES {', '.join([row] * rows)}"


def _finish(batch: list[Waiting], error: Exception | None) -> None:
    for done in (done for _, done in batch if not done.cancelled()):
        if error:
            done.set_exception(error)
        else:
            done.set_result(None)
