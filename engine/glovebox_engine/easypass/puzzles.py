"""EasyPass's "win in N" puzzles. After its grade, each has these bytes in the table:

    position  N, the mover, both scores, five queues, eight tile cells, the count of cars, and each car's
              cell and `cars` byte; then its first choice
    choice    a count of the winning moves; for each, 16 bits of move, defence and next offset; then for each
              legal move, the place of its refutation among the legal replies

The next offset is that of the next choice, or 0 after a move that ends the game.
"""

from __future__ import annotations

import struct
from collections.abc import Callable
from typing import Final

from glovebox_engine.coach import finish
from glovebox_engine.easypass.exchanges import scoring_move
from glovebox_engine.phrases import tr, trn

# isort: split
from glovebox_engine.easypass.counting import safe_count
from glovebox_engine.easypass.rules import TILE, EasyPass
from glovebox_engine.puzzle import NO_WIN as NO_WIN
from glovebox_engine.puzzle import WON as WON
from glovebox_engine.puzzle import Problem

TABLE = "puzzles.bin"
COUNT: Final = 200
_FIXED_BYTES: Final = 18


class Puzzle(Problem):
    """The solver can win in `moves_left` moves and no fewer."""

    game: EasyPass

    def __init__(self, read_table: Callable[[str, int, bytearray], None], index: int) -> None:
        super().__init__(read_table, TABLE, index, COUNT)
        fixed = self._read(self._start, _FIXED_BYTES)
        cars = self._read(self._start + _FIXED_BYTES, 2 * fixed[17])
        self.moves_left = fixed[0]
        self._winning: tuple[int, ...] = ()
        self.game = game = EasyPass()
        for cell in fixed[9:17]:
            game.apply(TILE + cell)
        game.to_move = fixed[1]
        game.score[:] = list(fixed[2:4])
        game.queues[:] = fixed[4:9]
        for at in range(0, len(cars), 2):
            game.cars[cars[at]] = cars[at + 1]
        self._load_choice(self._start + _FIXED_BYTES + len(cars))
        self._first, self._answer, self._length = game.copy(), self.solution(), self.moves_left

    def task(self) -> str:
        return tr("win in %d") % self.moves_left

    def brief(self) -> str:
        if self.moves_left == 1:
            return tr("Win in 1: score your third red with this very move.")
        return tr("Win in %d: have three reds within %d moves of your own, whatever the box replies.") % (
            (self.moves_left,) * 2
        )

    def solution(self) -> int:
        return self._winning[0]

    def attempt(self, move: int) -> int:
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

    def refutation(self, move: int) -> tuple[list[int], str]:
        game = self.game.copy()
        place = self._read(self._refutations + game.legal_moves().index(move), 1)[0]
        game.apply(move)
        reply, score = game.legal_moves()[place], game.score[:]
        game.apply(reply)
        if game.winner:
            return [move, reply], tr("That reply wins the game.")
        if self.moves_left == 1:
            return [move, reply], tr("That did not score your third red.")
        if game.score != score:
            return [move, reply], tr("That reply takes a red, and stops a win in %d.") % self.moves_left
        return [move, reply], tr("That reply stops a win in %d.") % self.moves_left

    def moral(self) -> str:
        game, position = self._first, self._first.after(self._answer)
        if position.winner:
            return tr("That red was within four spaces of the edge, with nothing in its way.")
        safe = finish(safe_count(position))
        if scoring_move(position) >= 0:
            why = tr("It let them take a red, but that cannot save them.")
        elif safe:
            why = (
                trn(
                    "It left them %d safe move, and you can answer it.",
                    "It left them %d safe moves, and you can answer each.",
                    safe,
                )
                % safe
            )
        else:
            why = tr("It left them no safe move, so they had to offer a red.")
        first = tr("Your first move is the only one that wins in %d.")
        if position.score != game.score:
            first = tr("Your first move scored a red, and is the only one that wins in %d.")
        return first % self._length + " " + why

    def _load_choice(self, offset: int) -> None:
        count = self._read(offset, 1)[0]
        self._winning = struct.unpack("<%dH" % (3 * count), self._read(offset + 1, 6 * count))
        self._refutations = offset + 1 + 6 * count
