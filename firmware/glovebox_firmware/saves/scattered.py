"""A past game on its way to a new log. A long race's moves would otherwise need one block of over 2 KB."""

from __future__ import annotations

from array import array
from typing import Final

from glovebox_firmware.saves.saved import SavedGame

_BLOCK: Final = 32


class _Moves:
    def __init__(self) -> None:
        self.count = 0
        self._blocks: list[array[int]] = []

    def __len__(self) -> int:
        return self.count

    def __getitem__(self, at: int) -> int:
        return self._blocks[at // _BLOCK][at % _BLOCK]

    def append(self, move: int) -> None:
        if self.count == _BLOCK * len(self._blocks):
            self._blocks.append(array("H", range(_BLOCK)))
        self._blocks[self.count // _BLOCK][self.count % _BLOCK] = move
        self.count += 1


class ScatteredGame(SavedGame):
    """Its moves can be counted and read one by one, which is all that packing needs."""

    def __init__(self, game: int, options: bytes, seed: int, seats: tuple[int, int], first: int) -> None:
        super().__init__(game, options, seed, seats, first)
        self.moves = self._moves = _Moves()  # type: ignore[assignment]

    def keep_moves(self, count: int) -> None:
        self._moves.count = min(count, self._moves.count)
