"""The interface of a computer player. A game's Description gives its own."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final

from glovebox_engine.game import DECK, Game
from glovebox_engine.phrases import tr, trc
from glovebox_engine.rng import Random

PERSON: Final = 0
ROOKIE: Final = 1
CLUB: Final = 2
CHAMPION: Final = 3
# Names by level. Saves store the numbers: only ever append.
LEVELS = (
    "person", "rookie", "club", "champion", "learner", "novice", "cadet", "amateur", "regular",
    "county", "veteran", "expert", "pro", "master", "ace", "trainee", "tourist", "commuter",
    "courier", "cabbie", "trucker", "racer", "rally", "elite", "legend",
)  # fmt: skip
# Every level, weakest first.
LADDER = (
    4,
    5,
    ROOKIE,
    15,
    6,
    16,
    17,
    7,
    8,
    18,
    19,
    CLUB,
    20,
    9,
    10,
    21,
    22,
    11,
    12,
    23,
    13,
    14,
    24,
    CHAMPION,
)

_THINKING_STREAM: Final = 1 << 16  # clear of the streams that deal cards


def level_name(level: int) -> str:
    """As a player reads it. LEVELS has the names that records use."""
    if level >= len(LEVELS):
        return tr("computer")
    return (
        trc("level", "person"), trc("level", "rookie"), trc("level", "club"), trc("level", "champion"),
        trc("level", "learner"), trc("level", "novice"), trc("level", "cadet"), trc("level", "amateur"),
        trc("level", "regular"), trc("level", "county"), trc("level", "veteran"), trc("level", "expert"),
        trc("level", "pro"), trc("level", "master"), trc("level", "ace"), trc("level", "trainee"),
        trc("level", "tourist"), trc("level", "commuter"), trc("level", "courier"), trc("level", "cabbie"),
        trc("level", "trucker"), trc("level", "racer"), trc("level", "rally"), trc("level", "elite"),
        trc("level", "legend"),
    )[level]  # fmt: skip


def thinking_seed(seed: int, moves: int) -> int:
    """The seed for a think, in a game with this seed and this many moves made."""
    return Random(seed, _THINKING_STREAM + moves).below(1 << 29)


def check_turn(game: Game) -> None:
    """Raise ValueError unless a player has a move to choose."""
    if game.is_over:
        raise ValueError("the game is over")
    if game.to_move == DECK:
        raise ValueError("a card is due, so no player has a move to choose")


class Opponent:
    """Chooses moves in slices of work. It is given a position alone, so it cannot see undrawn cards.

    The choice depends only on the position, level, seed and runtime, never on a clock or an earlier think.
    """

    # After a think that proved the result: the most moves that the winner needs, negative for a loss.
    proven = 0

    def __init__(self, read_table: Callable[[str, int, bytearray], None], runtime: str) -> None:
        """`read_table(name, offset, into)` fills a buffer from a file in `tables/`.

        `runtime`, "micropython", "circuitpython" or "browser", picks the work that fits the thinking time.
        """
        self.read_table = read_table
        self.runtime = runtime
        self.move = -1

    def begin(self, game: Game, level: int, seed: int) -> None:
        """Start on the mover's choice, dropping any unfinished think. `game` is read, never changed."""
        raise NotImplementedError

    def step(self) -> bool:
        """Do a slice of work, about 10 ms of a Pico's. True once `move` holds the choice."""
        raise NotImplementedError

    def choose(self, game: Game, level: int, seed: int = 0) -> int:
        """Think to the end in one go."""
        self.begin(game, level, seed)
        while not self.step():
            pass
        return self.move
