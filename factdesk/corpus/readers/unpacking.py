"""Guards against small files that unpack to enormous ones."""

import io
from typing import IO, Any

from factdesk.corpus.readers.drafts import MB, Unreadable

# Real text and XML shrink to between a third and a thirtieth.
MAX_RATIO = 200
ALWAYS_FINE = 20 * MB


def refuse_bomb(unpacked: int, packed: int) -> None:
    if unpacked > max(ALWAYS_FINE, MAX_RATIO * packed):
        raise Unreadable(f"it unpacks to over {MAX_RATIO} times its size, like a decompression bomb")


class Guarded(io.RawIOBase):
    """For gzip and bz2, which do not say beforehand how large they will be."""

    def __init__(self, unpacked: io.BufferedIOBase, packed: IO[bytes]) -> None:
        self.unpacked, self.packed, self.size = unpacked, packed, 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        count = self.unpacked.readinto1(buffer)
        self.size += count
        refuse_bomb(self.size, self.packed.tell())
        return count
