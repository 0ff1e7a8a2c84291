"""Numbered SQL scripts. `user_version` is the number of the last one applied; a released script never changes."""

from importlib import resources

import aiosqlite

APPLICATION_ID = 0x54525354  # "TRST"


def scripts() -> list[str]:
    files = [file for file in resources.files(__package__).iterdir() if file.name.endswith(".sql")]
    return [file.read_text(encoding="utf-8") for file in sorted(files, key=lambda file: file.name)]


async def migrate(connection: aiosqlite.Connection, version: int) -> None:
    """Apply each script after `version` in a transaction of its own."""
    for number, script in enumerate(scripts()[version:], version + 1):
        stamp = f"PRAGMA user_version = {number}; PRAGMA application_id = {APPLICATION_ID}"
        await connection.executescript(f"BEGIN IMMEDIATE; {script}\n; {stamp}; COMMIT;")
