"""Reads what is sound in a log that has been cut short or damaged."""

from __future__ import annotations

from array import array
from binascii import crc32

from glovebox_firmware.saves.log import CHECK, CHECK_SIZE, HEADER, LONG_MOVE, SETTINGS, bridge, is_sealed


def mend(data: bytes) -> tuple[bytes, int]:
    """The log without its broken commits and their bridges, and how many bytes at its end are lost."""
    good = b""
    start = end = search = 0
    while True:
        run = _sound(data, start, crc32(good))
        if run:
            good += run
            end = search = start + len(run)
        search = data.find(bridge(good), search) + 1
        if not (good and search):
            return good, len(data) - end
        start = search + CHECK_SIZE


def _sound(data: bytes, start: int, crc: int) -> bytes:
    """The commits from `start` up to the first broken one, found by halving."""
    ends = array("H", (start,))
    at, last = start or len(HEADER), len(data) - CHECK_SIZE
    while at <= last:
        kind = data[at]
        if kind < CHECK:
            at += 1 if kind < LONG_MOVE else 2 if kind < SETTINGS else 2 + data[at + 1]
        else:
            at += CHECK_SIZE
            ends.append(at)
    low, high = 0, len(ends)
    while high - low > 1:
        middle = low + high >> 1
        if is_sealed(data, start, ends[middle], crc):
            low = middle
        else:
            high = middle
    return data[start : ends[low]]
