"""Random games of EasyPass in compiled code, so that another program's MCTS can afford many.

Without numba, the same code runs far more slowly as plain Python.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from glovebox_engine.easypass.rules import BLUE, COLOUR, DOWNWARD, RED, REDS_TO_WIN, TILES, UPWARD, EasyPass

_Bytes = NDArray[np.uint8]
_MOST_MOVES = 200


def _compiled(function: Callable[..., int]) -> Callable[..., int]:
    try:
        import numba
    except ImportError:
        return function
    compiled: Callable[..., int] = numba.njit(cache=True)(function)
    return compiled


def random_winner(game: EasyPass, seed: int) -> int:
    """Who wins if both sides take any move with equal chance, equal queues counting as one."""
    game = game.copy()
    while game.tiles < TILES:
        moves = game.legal_moves()
        game.apply(moves[hash((seed, game.tiles)) % len(moves)])
    cars, gaps, beside, queues = map(np.asarray, (game.cars, game.gaps, game.beside, game.queues))
    return int(_play(cars, gaps, beside, queues, game.own_lane, np.array(game.score), game.to_move, seed))


@_compiled
def _drives(
    cars: _Bytes, gaps: _Bytes, beside: _Bytes, queues: _Bytes, own_lane: bool, found: NDArray[np.int64]
) -> int:
    """Fill `found` with each move's (cell or -1 - queue, last cell, way of crossing), and count them."""
    count = 0
    for source in range(-25, 81):
        if source < 0:
            queue, lane = divmod(source + 25, 5)
            repeated = lane != queue if own_lane else queues[queue] in queues[:queue]
            if repeated or not queues[queue] or cars[lane * 18]:
                continue
            start, at, crossing, spaces = -1 - queue, lane * 18, 0, 3
            found[count] = start, at, 0
            count += 1
        elif cars[source]:
            start, at, crossing, spaces = source, source, int(cars[source]) & ~COLOUR, 4
        else:
            continue
        while spaces and at % 9 < 8:
            gap = int(beside[at])
            if gaps[at]:
                at += 9 if crossing == DOWNWARD else -9
            elif gap and not crossing and not cars[gap]:
                at, crossing = gap, DOWNWARD if gap > at else UPWARD
            else:
                at, crossing = at + 1, 0
            if cars[at]:
                break
            found[count] = start, at, crossing
            count += 1
            spaces -= 1
    return count


@_compiled
def _play(
    cars: _Bytes,
    gaps: _Bytes,
    beside: _Bytes,
    queues: _Bytes,
    own_lane: bool,
    score: NDArray[np.int64],
    mover: int,
    seed: int,
) -> int:
    found = np.empty((_MOST_MOVES, 3), dtype=np.int64)
    np.random.seed(seed)
    while True:
        start, end, crossing = found[np.random.randint(_drives(cars, gaps, beside, queues, own_lane, found))]
        if start < 0:
            queues[-1 - start] -= 1
            colour = BLUE if queues[-1 - start] else RED
        else:
            colour = cars[start] & COLOUR
            cars[start] = 0
        if end % 9 < 8:
            cars[end] = colour | crossing
        elif colour == RED:
            score[mover - 1] += 1
            if score[mover - 1] == REDS_TO_WIN:
                return mover
        mover = 3 - mover
