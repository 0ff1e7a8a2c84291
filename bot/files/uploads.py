"""A file that someone has attached to a command, and the limits on it."""

import io
import zipfile
import zlib
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from rules import Refusal

UPLOAD_MIB, UNPACKED_MIB = 8, 64
ZIP_MAGIC = b"PK\x03\x04"


class Attachment(NamedTuple):
    size: int
    download: Callable[[], Awaitable[bytes]]

    async def read(self, most_mib: int = UPLOAD_MIB) -> bytes:
        if self.size > most_mib << 20:
            raise Refusal(f"The limit for an upload is {most_mib} MiB, and that file is larger.")
        if not (content := await self.download()):
            raise Refusal("That file is empty. Save it again, and upload that.")
        return content


@contextmanager
def unzipped(content: bytes) -> Iterator[zipfile.ZipFile]:
    """zipfile never reads past a member's declared size, so checking those sizes is enough."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(member.file_size for member in archive.infolist()) > UNPACKED_MIB << 20:
                raise Refusal(f"The limit for an upload is {UNPACKED_MIB} MiB unpacked, and that file is larger.")
            yield archive
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError):
        raise Refusal(
            "That file is damaged, cut off or locked with a password. Save it again, and upload that."
        ) from None
