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
        from glovebox_firmware.saves.nvm_rewrite import rewrite

        pieces = data if isinstance(data, list) else [data]
        rewrite(self._write, pieces)
        self.room = LOG_SIZE - sum(map(len, pieces))

    def _fetch(self, start: int, end: int) -> bytes:
        return bytes(self._nvm[start:end])

    def _write(self, at: int, data: bytes | bytearray) -> None:
        self._nvm[at : at + len(data)] = data
        for start in range(0, len(data), _PIECE):
            piece = data[start : start + _PIECE]
            if self._nvm[at + start : at + start + len(piece)] != piece:  # worn flash fails without a word
                raise OSError("nvm")
