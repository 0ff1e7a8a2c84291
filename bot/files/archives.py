"""Opening an uploaded archive, within the limit on its size."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from rules import Refusal

UNPACKED_MIB = 64
ZIP_MAGIC = b"PK\x03\x04"


@contextmanager
def unzipped(content: bytes) -> Iterator[zipfile.ZipFile]:
    """zipfile never reads past a member's declared size, so checking those sizes is enough."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(member.file_size for member in archive.infolist()) > UNPACKED_MIB << 20:
                raise Refusal(
                    f"The limit for an upload is {UNPACKED_MIB} MiB unpacked, and that file is larger.",
                    "Upload a smaller one.",
                )
            yield archive
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError):
        raise Refusal(
            "That file is damaged, cut off or locked with a password. Save it again, and upload that."
        ) from None
