"""Plays a match."""

from collections.abc import Iterator
from typing import NamedTuple

from glovebox_engine.easypass.rules import TILES, EasyPass
from glovebox_engine.opponent import CLUB
from glovebox_engine.rng import SEED_MASK, Random
from glovebox_tools.lab.matches.players import Level, Player


class Result(NamedTuple):
    won: bool  # by the first player
    drives: int


class Referee:
    """The club level makes the first `opening` moves for both sides, tiles included."""

    def __init__(self, first: Player, second: Player, options: dict[str, str], opening: int = 0) -> None:
        self._players = first, second
        self._options = options
        self._opening = opening
        self._opener = Level(CLUB)

    def results(self, games: int, seed: int) -> Iterator[Result]:
        """The first player starts the even games."""
        for number in range(games):
            seat, random = 1 + number % 2, Random(seed, number)
            game, moves = EasyPass(self._options), 0
            while not game.is_over:
                player = self._opener if moves < self._opening else self._players[game.to_move != seat]
                game.play(player.choose(game, random.below(SEED_MASK)))
                moves += 1
            yield Result(game.winner == seat, moves - TILES)
