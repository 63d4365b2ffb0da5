"""One log in CircuitPython's `microcontroller.nvm`, which is a single flash sector."""

from __future__ import annotations

from collections.abc import Iterator

from glovebox_firmware.saves.store import LOG_SIZE, Store


class NvmStore(Store):
    erases = True

    def __init__(self, nvm: bytearray) -> None:
        self._nvm = nvm

    def logs(self) -> Iterator[bytes]:
        data = bytes(self._nvm[0:LOG_SIZE]).rstrip(b"\xff")
        self.room = LOG_SIZE - len(data)
        if data:
            yield data

    def append(self, data: bytes) -> None:
        # CircuitPython skips the erase when every byte written over is still 0xFF.
        self._write(LOG_SIZE - self.room, data)
        self.room -= len(data)

    def begin(self, data: bytes) -> None:
        # One assignment, because each would erase the whole sector again.
        self._write(0, data + b"\xff" * (LOG_SIZE - len(data)))
        self.room = LOG_SIZE - len(data)

    def _write(self, at: int, data: bytes) -> None:
        end = at + len(data)
        self._nvm[at:end] = data
        if self._nvm[at:end] != data:  # worn flash fails without a word
            raise OSError("nvm")
