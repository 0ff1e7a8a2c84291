"""Copies of the database, made while it is in use."""

import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from bot.store import migrations
from bot.store.errors import UnusableDatabase
from bot.store.files import inspect, read_only


def back_up(source: Path, target: Path) -> None:
    """A consistent copy in one file. It replaces an earlier backup only once it is complete and sound."""
    if not source.is_file():
        raise UnusableDatabase(f"There is no database at {source}. Run this where the bot runs, or set TRUSTY_DB.")
    if target.resolve() in [Path(f"{source.resolve()}{suffix}") for suffix in ("", "-wal", "-shm", ".lock")]:
        raise UnusableDatabase(f"{target} is part of the database itself. Name another file.")
    try:
        if target.is_dir() or (target.exists() and not _is_ours(target)):
            raise UnusableDatabase(
                f"{target} exists and is no earlier backup, so it was left as it is. Name another file."
            )
        inspect(source)
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".backup-") as folder:
            partial = Path(folder) / "copy.db"
            with read_only(source) as original, closing(sqlite3.connect(partial)) as copy:
                original.backup(copy)
                copy.execute("PRAGMA journal_mode = DELETE")
            partial.replace(target)
    except (sqlite3.Error, OSError) as error:
        raise UnusableDatabase(
            f"Cannot save a copy as {target}: {getattr(error, 'strerror', None) or error}."
        ) from error


def _is_ours(path: Path) -> bool:
    with path.open("rb") as file:
        header = file.read(72)
    return not header or header[68:] == migrations.APPLICATION_ID.to_bytes(4, "big")
