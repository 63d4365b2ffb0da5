"""Which of a game's puzzles are solved or missed, and which is due next."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from glovebox_firmware.saves.players import Book
from glovebox_firmware.saves.saved import FIRST

if TYPE_CHECKING:
    from glovebox_firmware.saves.saves import Saves

NEW: Final = 0
SOLVED: Final = 1  # at the first try, with no hint
MISSED: Final = 2
_JUST_MISSED: Final = 3  # and no other puzzle has been played since, so its answer is fresh in mind
_REVISIT_EVERY: Final = 4


class Progress:
    def __init__(self, saves: Saves, game: int, count: int, reached: int = 0, player: int = FIRST) -> None:
        """`reached` is the highest number solved under save format 1, which says nothing of the others."""
        self.count = count
        self._saves, self._game, self._player = saves, game, player
        stored = Book(saves, game, player).puzzles  # two bits a puzzle, from the low bits of the first byte
        self._states = bytearray(stored + bytes(max(0, (count + 3) // 4 - len(stored))))
        self._revisited = False
        self.carried_over = player == FIRST and not stored and 0 < reached <= count
        if self.carried_over:
            self.mark(reached - 1, SOLVED)

    def state(self, index: int) -> int:
        return min(self._stored(index), MISSED)

    def is_fresh(self, index: int) -> bool:
        """Whether it was the last to be played, and was missed."""
        return self._stored(index) == _JUST_MISSED

    def played(self, index: int, state: int) -> None:
        for other in range(self.count):
            if self.is_fresh(other):
                self.mark(other, MISSED)
        self.mark(index, _JUST_MISSED if state == MISSED else state)

    def next_missed(self, index: int) -> int:
        """After this one, going round; or -1."""
        return _next(self._all(MISSED), index)

    def _stored(self, index: int) -> int:
        return self._states[index >> 2] >> (index & 3) * 2 & 3

    def mark(self, index: int, state: int) -> None:
        shift = (index & 3) * 2
        self._states[index >> 2] = self._states[index >> 2] & ~(3 << shift) | state << shift

    def save(self) -> None:
        book = Book(self._saves, self._game, self._player)
        book.puzzles = bytes(self._states)
        self._saves.keep_all(book.notes())

    def total(self, state: int) -> int:
        return len(self._all(state))

    def due(self, done: int) -> int:
        """The puzzle to follow this one, or to begin with after -1. Every fifth is one that was missed."""
        new = self._all(NEW)
        missed = bytes(index for index in self._all(MISSED) if index != done)
        rounds, since = divmod(self.count - len(new), _REVISIT_EVERY)
        self._revisited = bool(missed) and not since and not self._revisited
        if self._revisited:
            return missed[rounds % len(missed)]
        if done < 0 and len(new) < self.count:
            done = max(index for index in range(self.count) if self.state(index) != NEW)
        return _next(new or missed, done) if new or missed else (done + 1) % self.count

    def _all(self, state: int) -> bytes:
        """As bytes, since a crowded heap may have no hole for a list of them."""
        return bytes(index for index in range(self.count) if self.state(index) == state)


def _next(indices: bytes, after: int) -> int:
    for index in indices:
        if index > after:
            return index
    return indices[0] if indices else -1
