"""A stretch of a log, read a piece at a time.

Late in a game a chip's heap has only small holes, so no part of a save may need a whole log in one block.
"""

from __future__ import annotations

from binascii import crc32
from collections.abc import Callable, Iterable, Iterator
from typing import Final

PIECE: Final = 256
_ALL: Final = 1 << 16


class Span:
    def __init__(self, fetch: Callable[[int, int], bytes], start: int, size: int) -> None:
        """`fetch(start, end)` gives some of the log's bytes."""
        self._fetch, self._start, self.size = fetch, start, size

    def take(self, start: int, end: int) -> bytes:
        """Like a slice of bytes, but with no negative places. Ask for little more than a PIECE."""
        end = min(end, self.size)
        return self._fetch(self._start + start, self._start + end) if start < end else b""

    def cut(self, start: int, end: int = _ALL) -> Span:
        """The same stretch as `take`, left unread."""
        return Span(self._fetch, self._start + start, max(0, min(end, self.size) - start))

    def pieces(self) -> Iterator[bytes]:
        for at in range(0, self.size, PIECE):
            yield self.take(at, at + PIECE)

    def begins(self, data: bytes) -> bool:
        return self.take(0, len(data)) == data

    def find(self, data: bytes, start: int = 0) -> int:
        for at in range(start, self.size, PIECE):
            found = self.take(at, at + PIECE + len(data) - 1).find(data)
            if found >= 0:
                return at + found
        return -1

    def crc(self, crc: int = 0) -> int:
        for piece in self.pieces():
            crc = crc32(piece, crc)
        return crc


def evened(pieces: Iterable[bytes]) -> list[bytes]:
    """The same bytes, in pieces that are each a PIECE long but for the last."""
    found = [b""]
    for piece in pieces:
        at = PIECE - len(found[-1])
        found[-1] += piece[:at]
        for start in range(at, len(piece), PIECE):
            found.append(piece[start : start + PIECE])
    return found


def span_of(pieces: Iterable[bytes]) -> Span:
    even = evened(pieces)

    def fetch(start: int, end: int) -> bytes:
        skipped = start - start % PIECE
        return b"".join(even[start // PIECE : (end - 1) // PIECE + 1])[start - skipped : end - skipped]

    return Span(fetch, 0, sum(map(len, even)))
