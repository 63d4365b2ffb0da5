"""A game in progress: options, a seed and a move list. Saves, undo, replay and export come from these."""

from __future__ import annotations

from array import array
from collections.abc import Iterable

from glovebox_engine.catalog import new_game
from glovebox_engine.game import DECK
from glovebox_engine.rng import Random


class Match:
    def __init__(
        self, name: str, options: dict[str, str] | None = None, seed: int = 0, moves: Iterable[int] = ()
    ) -> None:
        self.name = name
        self.seed = seed
        self.game = new_game(name, options)
        self.moves = array("H")
        self.movers = bytearray()  # who made each move: 1, 2 or DECK
        self._draws = 0
        for move in moves:
            self.play(move)

    def play(self, move: int) -> None:
        """Make and note a move. An illegal one raises IllegalMove and changes nothing."""
        mover = self.game.to_move
        self.game.play(move)
        self.moves.append(move)
        self.movers.append(mover)
        self._draws += mover == DECK

    def next_card(self) -> int:
        """The deck's move. It depends on the seed and the cards drawn so far, so undo cannot change it."""
        cards = self.game.legal_moves()
        return cards[Random(self.seed, self._draws).below(len(cards))]

    def rewind(self, count: int) -> None:
        """Keep only the first `count` moves. `game` is a new object afterwards."""
        self.moves = self.moves[:count]
        self.movers = self.movers[:count]
        self.game = game = new_game(self.name, self.game.options)
        self._draws = 0
        for move in self.moves:
            self._draws += game.to_move == DECK
            game.apply(move)
