"""EasyPass's "win in N" puzzles. Every winning move and its best defence are stored, so nothing is searched.

`glovebox puzzles` writes the table. Its numbers are little-endian:

    header    a version byte, a count byte, and a 16-bit offset for each puzzle
    puzzle    bytes: N, the mover, both scores, five queues, eight tile cells, the count of cars, and each
              car's cell and `cars` byte; then its first choice
    choice    a byte that counts the winning moves; for each, 16 bits of move, defence and next offset

The next offset is that of the next choice, or 0 after a move that ends the game.
"""

from __future__ import annotations

import struct
from collections.abc import Callable
from typing import Final

from glovebox_engine.easypass.rules import TILE, EasyPass

TABLE = "puzzles.bin"
VERSION: Final = 1
COUNT: Final = 40

# What `attempt` gives in place of a defence.
WON: Final = -1
NO_WIN: Final = -2

_FIXED_BYTES: Final = 18


class Puzzle:
    """`game` has the solver to move, who can win in `moves_left` moves and no fewer."""

    def __init__(self, read_table: Callable[[str, int, bytearray], None], index: int) -> None:
        if not 0 <= index < COUNT:
            raise ValueError("there are %d puzzles" % COUNT)
        self._read_table = read_table
        self._winning: tuple[int, ...] = ()
        if self._read(0, 2) != bytes((VERSION, COUNT)):
            raise ValueError(TABLE + " is from another version")
        start = struct.unpack("<H", self._read(2 + 2 * index, 2))[0]
        fixed = self._read(start, _FIXED_BYTES)
        cars = self._read(start + _FIXED_BYTES, 2 * fixed[17])
        self.moves_left = fixed[0]
        self.game = game = EasyPass()
        for cell in fixed[9:17]:
            game.apply(TILE + cell)
        game.to_move = fixed[1]
        game.score[:] = list(fixed[2:4])
        game.queues[:] = fixed[4:9]
        for at in range(0, len(cars), 2):
            game.cars[cars[at]] = cars[at + 1]
        self._load_choice(start + _FIXED_BYTES + len(cars))

    def solution(self) -> int:
        """A move that still wins in time."""
        return self._winning[0]

    def attempt(self, move: int) -> int:
        """The best defence to a move that wins in time, WON if it ends the game, and otherwise NO_WIN.

        Unless it is NO_WIN, `moves_left` counts down, and the caller plays the move and defence on `game`.
        """
        for at in range(0, len(self._winning), 3):
            winning, defence, following = self._winning[at : at + 3]
            if move == winning:
                self.moves_left -= 1
                if not following:
                    self._winning = ()
                    return WON
                self._load_choice(following)
                return defence
        return NO_WIN

    def _load_choice(self, offset: int) -> None:
        count = self._read(offset, 1)[0]
        self._winning = struct.unpack("<%dH" % (3 * count), self._read(offset + 1, 6 * count))

    def _read(self, offset: int, size: int) -> bytearray:
        found = bytearray(size)
        self._read_table(TABLE, offset, found)
        return found
