"""GearIt's computer player."""

from __future__ import annotations

from glovebox_engine.game import Game
from glovebox_engine.gearit.risk import spin_risk
from glovebox_engine.gearit.rules import GearIt
from glovebox_engine.opponent import Opponent
from glovebox_engine.rng import Random


class GearItOpponent(Opponent):
    def begin(self, game: Game, level: int, seed: int) -> None:
        assert isinstance(game, GearIt)
        self._game = game
        self._gears = game.legal_moves()
        self._nerve = Random(seed, game.drawn * 4 + game.to_move).below(30 // level)

    def step(self) -> bool:
        self.move = self._gears.pop()
        return not self._gears or spin_risk(self._game, self.move) <= self._nerve


OPPONENT = GearItOpponent
