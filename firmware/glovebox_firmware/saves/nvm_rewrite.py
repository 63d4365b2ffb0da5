"""Puts a new log in `nvm`. Each assignment erases the sector again, so it makes as few as the heap allows."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final

from glovebox_firmware.saves.store import LOG_SIZE

_SMALLEST: Final = 256


def rewrite(write: Callable[[int, bytes | bytearray], None], pieces: list[bytes]) -> None:
    stride = LOG_SIZE
    while True:
        try:
            _rewrite(write, pieces, stride)
            return
        except MemoryError:
            if stride == _SMALLEST:
                raise
            stride >>= 1


def _rewrite(write: Callable[[int, bytes | bytearray], None], pieces: list[bytes], stride: int) -> None:
    buffer, blank = bytearray(stride), b"\xff" * _SMALLEST
    for start in range(0, LOG_SIZE, stride):
        for at in range(0, stride, _SMALLEST):
            buffer[at : at + _SMALLEST] = blank
        at = -start  # where each piece would begin in the buffer
        for piece in pieces:
            first, end = max(at, 0), min(at + len(piece), stride)
            if first < end:
                buffer[first:end] = piece[first - at : end - at]
            at += len(piece)
        if start == 0 and stride < LOG_SIZE:
            buffer[0] = 0xFF  # half a new log and part of the old must never pass for a sound one
        write(start, buffer)
    if stride < LOG_SIZE:
        write(0, pieces[0][:1])
