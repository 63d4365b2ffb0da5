"""The note of the places in the logs that games have left, by being taken up again."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Final

from glovebox_firmware.saves.saved import FAMILY, MOVED

if TYPE_CHECKING:
    from glovebox_firmware.saves.players import Notes

_MOST_BYTES: Final = 124  # of places, a bit each


def with_place(note: bytes, place: int) -> bytes:
    """The note is the first place that it covers, and then a bit for each. Its oldest end makes way."""
    base, bits = int.from_bytes(note[:4], "little") if note else place & ~7, note[4:]
    if place < base:
        base, bits = place & ~7, bytes(base - (place & ~7) >> 3) + bits
    marks = bytearray(bits + bytes(max(0, (place - base >> 3) + 1 - len(bits))))
    marks[place - base >> 3] |= 1 << (place & 7)
    extra = max(0, len(marks) - _MOST_BYTES)
    return (base + 8 * extra).to_bytes(4, "little") + bytes(marks[extra:])


def places(notes: Notes, low: int, high: int) -> Iterator[int]:
    """The numbers below `high` and down to `low`, without those that a game has moved on from."""
    moved = notes.note(FAMILY, MOVED)
    base = int.from_bytes(moved[:4], "little")
    for number in range(high - 1, low - 1, -1):
        at = 4 + (number - base >> 3)
        if not (4 <= at < len(moved) and moved[at] >> (number - base & 7) & 1):
            yield number


def count(notes: Notes, low: int, high: int) -> int:
    return sum(1 for _ in places(notes, low, high))
