"""Room for a search's table. After long use a chip's heap has no hole so large, so it is set aside early."""

from __future__ import annotations

from array import array
from typing import Final

TABLE_WORDS: Final = 4096
STACK_WORDS: Final = 640
SMALL_TABLE_WORDS: Final = 512  # under CircuitPython
SMALL_STACK_WORDS: Final = 256
_reserved: list[array[int]] = []


def reserve() -> None:
    """For a machine with one computer player at a time, since each will be given the same table."""
    _reserved[:] = [words(TABLE_WORDS)]


def words(count: int) -> array[int]:
    """An array of 32-bit words, which may hold anything."""
    return _reserved[0] if _reserved and count == TABLE_WORDS else array("I", range(count))
