"""One log in CircuitPython's `microcontroller.nvm`, which is a single flash sector."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Final

from glovebox_firmware.saves.store import LOG_SIZE, Store

if TYPE_CHECKING:
    from glovebox_firmware.saves.span import Span

_PIECE: Final = 256


class NvmStore(Store):
    erases = takes_pieces = True

    def __init__(self, nvm: bytearray) -> None:
        self._nvm = nvm

    def logs(self) -> Iterator[bytes]:
        for span in self.spans():
            yield span.take(0, span.size)

    def spans(self, number: int = 0) -> Iterator[Span]:
        from glovebox_firmware.saves.span import Span

        self.room = LOG_SIZE
        for at in range(LOG_SIZE - _PIECE, -1, -_PIECE):
            used = len(self._fetch(at, at + _PIECE).rstrip(b"\xff"))
            if used:
                self.room -= at + used
                yield Span(self._fetch, 0, at + used)
                return

    def append(self, data: bytes) -> None:
        # CircuitPython skips the erase when every byte written over is still 0xFF.
        self._write(LOG_SIZE - self.room, data)
        self.room -= len(data)

    def begin(self, data: bytes | list[bytes]) -> None:
        """Each assignment erases the sector again, so it is written in as few as the heap has a block for."""
        pieces, stride = data if isinstance(data, list) else [data], LOG_SIZE
        while True:
            try:
                self._rewrite(pieces, stride)
                break
            except MemoryError:
                if stride == _PIECE:
                    raise
                stride >>= 1
        self.room = LOG_SIZE - sum(map(len, pieces))

    def _rewrite(self, pieces: list[bytes], stride: int) -> None:
        buffer, blank = bytearray(stride), b"\xff" * _PIECE
        for start in range(0, LOG_SIZE, stride):
            for at in range(0, stride, _PIECE):
                buffer[at : at + _PIECE] = blank
            at = -start  # where each piece would begin in the buffer
            for piece in pieces:
                first, end = max(at, 0), min(at + len(piece), stride)
                if first < end:
                    buffer[first:end] = piece[first - at : end - at]
                at += len(piece)
            if start == 0 and stride < LOG_SIZE:
                buffer[0] = 0xFF  # half a new log and part of the old must never pass for a sound one
            self._write(start, buffer)
        if stride < LOG_SIZE:
            self._write(0, pieces[0][:1])

    def _fetch(self, start: int, end: int) -> bytes:
        return bytes(self._nvm[start:end])

    def _write(self, at: int, data: bytes | bytearray) -> None:
        self._nvm[at : at + len(data)] = data
        for start in range(0, len(data), _PIECE):
            piece = data[start : start + _PIECE]
            if self._nvm[at + start : at + start + len(piece)] != piece:  # worn flash fails without a word
                raise OSError("nvm")
