"""A game that is taken up again moves to the end of the logs. This note marks the places so left empty."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Final

from glovebox_firmware.saves.saved import FAMILY, MOVED

if TYPE_CHECKING:
    from glovebox_firmware.saves.players import Notes

_MOST_BYTES: Final = 124  # of places, a bit each


def with_place(note: bytes, place: int) -> bytes:
    """The note is the first place that it covers, and then a bit for each. The oldest bits go first."""
    base, bits = int.from_bytes(note[:4], "little") if note else place & ~7, note[4:]
    if place < base:
        base, bits = place & ~7, bytes(base - (place & ~7) >> 3) + bits
    marks = bytearray(bits + bytes(max(0, (place - base >> 3) + 1 - len(bits))))
    marks[place - base >> 3] |= 1 << (place & 7)
    extra = max(0, len(marks) - _MOST_BYTES)
    return (base + 8 * extra).to_bytes(4, "little") + bytes(marks[extra:])


def has_left(note: bytes, place: int) -> bool:
    bit = place - int.from_bytes(note[:4], "little")
    return 0 <= bit < 8 * (len(note) - 4) and bool(note[4 + (bit >> 3)] >> (bit & 7) & 1)


def places(notes: Notes, low: int, high: int) -> Iterator[int]:
    """The numbers below `high` and down to `low`, without those that a game has moved on from."""
    note = notes.note(FAMILY, MOVED)
    for number in range(high - 1, low - 1, -1):
        if not has_left(note, number):
            yield number


def count(notes: Notes, low: int, high: int) -> int:
    return sum(1 for _ in places(notes, low, high))
