"""The players that the general opponent is measured against, in a game added with --game."""

import math
import statistics
from collections.abc import Callable, Iterator
from random import Random
from types import SimpleNamespace
from typing import Any

from glovebox_engine import catalog, learnt
from glovebox_engine.added import AddedGame
from glovebox_engine.game import DECK, Game
from glovebox_engine.opponent import CHAMPION, LADDER, LEVELS
from glovebox_tools.errors import UserError
from glovebox_tools.files import read_table

Chooser = Callable[[Game, Random], int]
OTHERS = ("random", "corners", "lines", "openspiel")
_LONGEST = 3000  # a game that lasts longer counts as drawn


def entrant(name: str, game: str) -> Chooser:
    about = catalog.about(game)
    assert isinstance(about, AddedGame)
    if name in LEVELS and LEVELS.index(name) in LADDER:
        computer = catalog.opponent(game, read_table, "micropython")
        return lambda position, random: computer.choose(position, LEVELS.index(name), random.getrandbits(29))
    if name not in OTHERS:
        raise UserError(f"with --game, a player is a level or one of {', '.join(OTHERS)}: not {name!r}.")
    if name == "openspiel":
        return _open_spiel(moves_in_a_think(game))
    if name == "random":
        return lambda position, random: random.choice(position.legal_moves())
    if about.BASE or not (spot := about.pictures().spot):
        raise UserError(f"{name} needs a game whose moves have spots.")

    def in_a_corner(position: Game, move: int) -> int:
        board, (column, row) = learnt.padded(about.pictures(), position), spot(move)
        cell = 11 + column + 10 * row
        return sum(board[cell + step] in b"|." for step in (-10, -1, 1, 10)) > 1

    def own_line(position: Game, move: int) -> int:
        shapes = learnt.shapes(learnt.padded(about.pictures(), position), position.to_move, spot(move))
        return max((shape for shape in shapes if shape < learnt.SHAPES // 2), default=-1)

    liking = in_a_corner if name == "corners" else own_line
    return lambda position, random: max(
        position.legal_moves(), key=lambda move: (liking(position, move), random.random())
    )


def moves_in_a_think(game: str) -> int:
    """How many the champion makes, on average over the positions of three random games."""
    made = thinks = 0

    class Counted(catalog.rules(game)):  # type: ignore[misc]
        def apply(self, move: int) -> None:
            nonlocal made
            made += 1
            super().apply(move)

    computer, random = catalog.opponent(game, read_table, "micropython"), Random(0)
    for _ in range(3):
        position = Counted()
        while not position.is_over and thinks < _LONGEST:
            if position.to_move != DECK and len(position.legal_moves()) > 1:
                thinks += 1
                computer.choose(position, CHAMPION)
            position.apply(random.choice(position.legal_moves()))
    return made // max(1, thinks)


def results(game: str, first: Chooser, second: Chooser, games: int, seed: int) -> Iterator[int]:
    """1, 0 or -1 for the first player, who starts the even games."""
    for number in range(games):
        position, seat, random = catalog.new_game(game), 1 + number % 2, Random(f"{seed} {number}")
        for _ in range(_LONGEST):
            if position.is_over:
                break
            moves = position.legal_moves()
            if position.to_move == DECK or len(moves) == 1:
                position.apply(random.choice(moves))
            else:
                position.play((first if position.to_move == seat else second)(position, random))
        yield 0 if not position.winner else 1 if position.winner == seat else -1


class _State:
    """What OpenSpiel's bot asks of a state."""

    def __init__(self, game: Game) -> None:
        self._game = game

    def clone(self) -> "_State":
        return _State(self._game.copy())

    def current_player(self) -> int:
        return -1 if self.is_chance_node() else self._game.to_move - 1

    def is_chance_node(self) -> bool:
        return self._game.to_move == DECK

    def is_terminal(self) -> bool:
        return self._game.is_over

    def legal_actions(self, player: int = 0) -> list[int]:
        return self._game.legal_moves()

    def chance_outcomes(self) -> list[tuple[int, float]]:
        cards = self._game.legal_moves()
        return [(card, 1 / len(cards)) for card in cards]

    def apply_action(self, action: int) -> None:
        self._game.apply(int(action))

    def returns(self) -> list[float]:
        return [[0.0, 0.0], [1.0, -1.0], [-1.0, 1.0]][self._game.winner]


def mcts_bot(simulations: int, evaluator: object, dice: object) -> Any:
    """OpenSpiel's MCTS bot, with its solver, for any two-player game that is won, lost or drawn."""
    import pyspiel
    from open_spiel.python.algorithms import mcts

    types = pyspiel.GameType
    kind = SimpleNamespace(reward_model=types.RewardModel.TERMINAL, dynamics=types.Dynamics.SEQUENTIAL)
    rules = SimpleNamespace(get_type=lambda: kind, max_utility=lambda: 1.0)
    return mcts.MCTSBot(rules, math.sqrt(2), simulations, evaluator, random_state=dice)


def _open_spiel(moves: int) -> Chooser:
    """That bot with random playouts, and as many simulations as make this many moves on average."""
    import numpy as np
    from open_spiel.python.algorithms import mcts

    def choose(game: Game, random: Random) -> int:
        length = statistics.fmean(_length(game.copy(), random) for _ in range(2))
        dice = np.random.RandomState(random.getrandbits(32))
        simulations = max(2, math.ceil(moves / length))
        bot = mcts_bot(simulations, mcts.RandomRolloutEvaluator(1, dice), dice)
        return int(bot.mcts_search(_State(game)).best_child().action)

    return choose


def _length(game: Game, random: Random) -> int:
    for count in range(_LONGEST):
        if game.is_over:
            return count
        game.apply(random.choice(game.legal_moves()))
    return _LONGEST
