"""The dice of real play."""

import os
import random

BLOCK_BYTES = 1024


class SystemDice(random.SystemRandom):
    """The system's generator, read a block at a time. A system call for each face was 4% of an attack's latency."""

    def __init__(self) -> None:
        super().__init__()
        self._unused = bytearray()

    def getrandbits(self, bits: int) -> int:
        size = -(-bits // 8)
        if len(self._unused) < size:
            self._unused = bytearray(os.urandom(max(size, BLOCK_BYTES)))
        drawn = int.from_bytes(self._unused[:size])
        del self._unused[:size]
        return drawn >> (8 * size - bits)
