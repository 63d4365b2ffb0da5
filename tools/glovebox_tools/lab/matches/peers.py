"""Two general game-playing libraries, set to play EasyPass by the engine's rules."""

import copy
import math
import statistics
from collections.abc import Hashable
from random import Random
from time import process_time

import numpy as np

from glovebox_engine.easypass.exchanges import repeats_a_queue, scoring_move
from glovebox_engine.easypass.rules import TILES, EasyPass
from glovebox_tools.analysis.solvers.prover import identity
from glovebox_tools.lab.matches.general import mcts_bot
from glovebox_tools.lab.matches.playouts import random_winner

_WIN = 100
_DEEPEST = 100
_RETURNS = {1: [1.0, -1.0], 2: [-1.0, 1.0]}  # by winner


def _copy(game: EasyPass) -> EasyPass:
    twin = copy.copy(game)
    twin.cars, twin.gaps, twin.beside = game.cars[:], game.gaps[:], game.beside[:]
    twin.queues, twin.score = game.queues[:], game.score[:]
    return twin


def _distinct_moves(game: EasyPass) -> list[int]:
    """The peers are spared equal queues, as our own search is."""
    if game.winner or game.tiles < TILES:
        return game.legal_moves()
    sources = [source for source in game.sources() if not repeats_a_queue(game, source)]
    return [source * 4 + spaces for source in sources for spaces in range(len(game.path(source)))]


class _SpielState:
    """What the bot asks of a state. A real `pyspiel.State` would clone itself far more slowly."""

    def __init__(self, game: EasyPass) -> None:
        self.game = game

    def clone(self) -> "_SpielState":
        return _SpielState(_copy(self.game))

    def current_player(self) -> int:
        return self.game.to_move - 1

    def is_chance_node(self) -> bool:
        return False

    def is_terminal(self) -> bool:
        return bool(self.game.winner)

    def legal_actions(self, player: int = 0) -> list[int]:
        return _distinct_moves(self.game)

    def apply_action(self, action: int) -> None:
        self.game.apply(int(action))

    def returns(self) -> list[float]:
        return _RETURNS[self.game.winner]


class _Playouts:
    """Takes the place of OpenSpiel's RandomRolloutEvaluator, with the same playouts in compiled code."""

    def __init__(self, random: np.random.RandomState) -> None:
        self._random = random

    def prior(self, state: _SpielState) -> list[tuple[int, float]]:
        moves = state.legal_actions()
        return [(move, 1 / len(moves)) for move in moves]

    def evaluate(self, state: _SpielState) -> list[float]:
        return _RETURNS[random_winner(state.game, self._random.randint(1 << 30))]


class OpenSpiel:
    """OpenSpiel's MCTS bot, with its solver and random playouts."""

    def __init__(self, simulations: int) -> None:
        self._random = np.random.RandomState()
        self._bot = mcts_bot(simulations, _Playouts(self._random), self._random)

    def choose(self, game: EasyPass, seed: int) -> int:
        self._random.seed(seed)
        return int(self._bot.mcts_search(_SpielState(game)).best_child().action)

    def remark(self) -> str:
        return f"{self._bot.max_simulations:,} simulations a move"


class _OutOfTime(Exception):
    pass


class _NegamaxState:
    """What Negamax asks of a game. It copies a state before each move."""

    def __init__(self, game: EasyPass, random: Random, deadline: float) -> None:
        self._game, self._random, self._deadline = game, random, deadline
        self._mover = game.to_move

    def copy(self) -> "_NegamaxState":
        if process_time() > self._deadline:
            raise _OutOfTime
        return _NegamaxState(_copy(self._game), self._random, self._deadline)

    def possible_moves(self) -> list[int]:
        moves = _distinct_moves(self._game)
        self._random.shuffle(moves)
        return moves

    def make_move(self, move: int) -> None:
        self._game.apply(move)

    def switch_player(self) -> None:
        self._mover = 3 - self._mover

    def is_over(self) -> bool:
        return bool(self._game.winner)

    def ttentry(self) -> Hashable:
        return identity(self._game)

    def scoring(self) -> int:
        """The mover's lead in reds, counting one that is on offer."""
        game = self._game
        if game.winner:
            return -_WIN
        return game.score[self._mover - 1] - game.score[2 - self._mover] + (scoring_move(game) >= 0)


class EasyAI:
    """easyAI's Negamax with its transposition table, a ply deeper each time until the clock stops it."""

    def __init__(self, seconds: float) -> None:
        import easyAI

        self._seconds = seconds
        self._library = easyAI
        self._depths: list[int] = []

    def choose(self, game: EasyPass, seed: int) -> int:
        table, random = self._library.TranspositionTable(), Random(seed)
        deadline = process_time() + self._seconds
        for depth in range(1, _DEEPEST):
            negamax = self._library.Negamax(depth, tt=table)
            try:
                move: int = negamax(_NegamaxState(game, random, deadline if depth > 1 else math.inf))
            except _OutOfTime:
                self._depths.append(depth - 1)
                break
            if abs(negamax.alpha) >= _WIN:
                break
        return move

    def remark(self) -> str:
        return f"{self._seconds:g} s a move, median depth {statistics.median(self._depths or [0]):.0f}"
