"""Room for a search's table. After long use a chip's heap has no hole so large, so it is set aside early."""

from __future__ import annotations

from array import array
from typing import Final

TABLE_WORDS: Final = 4096
STACK_WORDS: Final = 640
SMALL_TABLE_WORDS: Final = 512  # under CircuitPython
SMALL_STACK_WORDS: Final = 256
_reserved: list[array[int]] = []
_held: list[array[int]] = []


def reserve() -> None:
    """For a machine with one computer player at a time, since each will be given the same table."""
    _reserved[:] = [words(TABLE_WORDS)]


def hold(*counts: int) -> None:
    """Make arrays now for `words` to give out later, once each, in case no hole is left for them by then."""
    _held[:] = [words(count) for count in counts]


def words(count: int) -> array[int]:
    """An array of 32-bit words, which may hold anything."""
    if _held and len(_held[0]) == count:
        return _held.pop(0)
    return _reserved[0] if _reserved and count == TABLE_WORDS else array("I", range(count))
