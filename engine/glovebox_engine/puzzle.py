"""The interface of a puzzle. A game's Description gives their COUNT, and its kind of them as Puzzle.

`glovebox puzzles` writes each game's table: a version byte, a count byte, and a 16-bit little-endian offset
for each puzzle. A puzzle starts with a byte for its grade. Every answer is stored, so nothing is searched.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Final

from glovebox_engine.game import Game

VERSION: Final = 2
HARDEST: Final = 5

# What `attempt` gives in place of a defence.
WON: Final = -1
NO_WIN: Final = -2


class Problem:
    """`game` has the solver to move. A subclass reads it, from `self._start` on."""

    game: Game

    def __init__(
        self, read_table: Callable[[str, int, bytearray], None], table: str, index: int, count: int
    ) -> None:
        if not 0 <= index < count:
            raise ValueError("there are %d puzzles" % count)
        self._read_table, self._table = read_table, table
        if self._read(0, 2) != bytes((VERSION, count)):
            raise ValueError(table + " is from another version")
        start = int.from_bytes(self._read(2 + 2 * index, 2), "little")
        self.grade = self._read(start, 1)[0]  # from 1 to HARDEST
        self._start = start + 1

    def task(self) -> str:
        """What is asked now, in a few words."""
        raise NotImplementedError

    def brief(self) -> str:
        """The same in a plain sentence or two."""
        raise NotImplementedError

    def solution(self) -> int:
        """A right move."""
        raise NotImplementedError

    def attempt(self, move: int) -> int:
        """The best defence to a right move, WON if that solves the puzzle, and otherwise NO_WIN.

        The caller plays a right move and its defence on `game`.
        """
        raise NotImplementedError

    def refutation(self, move: int) -> tuple[list[int], str]:
        """For a wrong move: the moves to show, and then a sentence or two on why it fails."""
        raise NotImplementedError

    def moral(self) -> str:
        """Once it is solved: a page on why the answer is the best, or ""."""
        return ""

    def _read(self, offset: int, size: int) -> bytearray:
        found = bytearray(size)
        self._read_table(self._table, offset, found)
        return found
