"""EasyPass's computer player."""

from __future__ import annotations

from glovebox_engine.easypass.rules import COLOUR, RED, TILE, EasyPass
from glovebox_engine.game import Game
from glovebox_engine.opponent import CHAMPION, Opponent
from glovebox_engine.rng import Random


def _scoring_move(game: EasyPass) -> int:
    for cell, car in enumerate(game.cars):
        if car & COLOUR == RED:
            cells = game.path(cell)
            if cells and cells[-1] % 9 == 8:
                return cell * 4 + len(cells) - 1
    return -1


class Driver(Opponent):
    """Scores if it can, and otherwise looks for a move that gives nothing away."""

    score = 0
    proven = 0

    def begin(self, game: Game, level: int, seed: int) -> None:
        assert isinstance(game, EasyPass)
        self._game = game
        self._random = Random(seed)
        self._tries = 40 if level == CHAMPION else level * level
        self._sources = game.sources()

    def step(self) -> bool:
        game = self._game
        if game.tiles < 8:
            cells = game.tile_cells()
            self.move = TILE + cells[self._random.below(len(cells))]
            return True
        self.move = _scoring_move(game)
        if self.move >= 0:
            return True
        cells = []
        while not cells:
            source = self._sources[self._random.below(len(self._sources))]
            cells = game.path(source)
        self.move = source * 4 + self._random.below(len(cells))
        after = EasyPass(game.options)
        after.gaps, after.beside = game.gaps, game.beside
        after.cars, after.queues = bytearray(game.cars), bytearray(game.queues)
        after.apply(self.move)
        self._tries -= 1
        return self._tries <= 0 or _scoring_move(after) < 0


OPPONENT = Driver
