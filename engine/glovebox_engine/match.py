"""A game in progress: options, a seed and a move list. Saves, undo, replay and export come from these."""

from __future__ import annotations

from array import array
from collections.abc import Iterable
from typing import Final

from glovebox_engine.catalog import new_game
from glovebox_engine.game import DECK, Game, IllegalMove
from glovebox_engine.rng import Random

_MARK_EVERY: Final = 16  # moves: the most that going back has to replay
# On a chip, one long block may find no hole in the heap, and many small ones would pin it all over.
_MARKS_A_BLOCK: Final = 4


class Match:
    resigned = 0  # the player who gave the game up
    names = ("", "")  # of the players, where a record gives them

    def __init__(
        self,
        name: str,
        options: dict[str, str] | None = None,
        seed: int = 0,
        moves: Iterable[int] = (),
        start: Game | None = None,
    ) -> None:
        """`start` is a position to begin from in place of a new game, as a puzzle does. It is not changed."""
        self.name = name
        self.seed = seed
        self.game = start.copy() if start else new_game(name, options)
        self.moves = array("H")
        self.movers = bytearray()  # who made each move: 1, 2 or DECK
        self._start = start
        self._draws = 0
        self._blocks: list[bytearray] = []  # of marks, which may lie beyond the moves after a rewind
        self._room = 0  # the moves that memory has been reserved for
        if isinstance(moves, array):
            self.reserve(len(moves))
        for move in moves:
            self.play(move)

    def play(self, move: int) -> None:
        """Make and note a move. An illegal one raises IllegalMove and changes nothing."""
        mover = self.game.to_move
        self.game.play(move)
        self.moves.append(move)
        self.movers.append(mover)
        self._draws += mover == DECK
        if len(self.moves) % _MARK_EVERY == 0:
            self._keep(self.game.mark())

    def reserve(self, count: int) -> None:
        """Take the memory for this many moves in one go. `moves` may be a new object afterwards.

        Growing a little at a time would scatter blocks over a chip's heap, and may find no hole at last.
        """
        if count > max(self._room, len(self.moves)):
            moves, movers, self._room = array("H", range(count)), bytearray(count), count
            moves[:], movers[:] = self.moves, self.movers  # each gets shorter, and a chip keeps its room
            self.moves, self.movers = moves, movers

    def resign(self, player: int) -> None:
        """End the game as this player's loss. `position` and `rewind` give it as it stood."""
        if self.game.is_over:
            raise IllegalMove("the game is over")
        self.resigned = player
        self.game.finish(3 - player)

    def next_card(self) -> int:
        """The deck's move. It depends on the seed and the cards drawn so far, so undo cannot change it."""
        if self.game.to_move != DECK:
            raise ValueError("the game is over" if self.game.is_over else "a player is to move, not the deck")
        cards = self.game.legal_moves()
        return cards[Random(self.seed, self._draws).below(len(cards))]

    def draws(self, count: int) -> int:
        """How many of the first `count` moves are the deck's. It copies little, to suit a crowded heap."""
        pieces = (bytes(self.movers[at : min(at + 128, count)]) for at in range(0, count, 128))
        return sum(piece.count(bytes((DECK,))) for piece in pieces)

    def position(self, count: int) -> Game:
        """The position after the first `count` moves, as a new object. A long game takes no longer."""
        marks = count // _MARK_EVERY if self._blocks else 0
        if marks:
            block, start, end = self._place(marks - 1)
            game = self.game.at_mark(block[start:end])
        else:
            game = self._start.copy() if self._start else new_game(self.name, self.game.options)
        for at in range(marks * _MARK_EVERY, count):
            game.apply(self.moves[at])
        return game

    def rewind(self, count: int) -> None:
        """Keep only the first `count` moves. `game` is a new object afterwards."""
        self.moves, self.movers = self.moves[:count], self.movers[:count]
        self.cut(len(self.moves))

    def cut(self, count: int) -> None:
        """The same, but `moves` is shortened where it lies, as a crowded heap may have no hole for a copy."""
        self.game = self.position(count)
        self.resigned = 0
        self.moves[count:], self.movers[count:] = array("H"), b""
        self._draws = self.draws(count)

    def _keep(self, mark: bytes) -> None:
        if mark:
            index = len(self.moves) // _MARK_EVERY - 1
            while len(self._blocks) * _MARKS_A_BLOCK < max(index + 1, self._room // _MARK_EVERY):
                self._blocks.append(bytearray(len(mark) * _MARKS_A_BLOCK))
            block, start, end = self._place(index)
            block[start:end] = mark

    def _place(self, index: int) -> tuple[bytearray, int, int]:
        block = self._blocks[index // _MARKS_A_BLOCK]
        size = len(block) // _MARKS_A_BLOCK
        start = index % _MARKS_A_BLOCK * size
        return block, start, start + size
