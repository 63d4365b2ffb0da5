"""What a move gains or gives away at once, by the plain rules."""

from __future__ import annotations

from typing import Final

from glovebox_engine.easypass.rules import ENTRY, RED, EasyPass, drive

# Only from these cells, in columns e to h, can a car reach the red zone.
_NEAR_CELLS = bytes([row + column for row in range(0, 81, 9) for column in range(4, 8)])

WON: Final = 4  # as a lead in reds


def scoring_move(game: EasyPass) -> int:
    """A move that drives a red car off, or -1."""
    cars = game.cars
    for cell in _NEAR_CELLS:
        if cars[cell] & RED:
            cells = game.path(cell)
            if cells and cells[-1] % 9 == 8:
                return drive(cell, len(cells))
    return -1


def play_on(scratch: EasyPass, game: EasyPass, move: int) -> None:
    """Make `scratch` the position after a legal drive in `game`. The two then share their tiles."""
    scratch.own_lane = game.own_lane
    scratch.gaps = game.gaps
    scratch.beside = game.beside
    scratch.tiles = game.tiles
    scratch.cars[:] = game.cars
    scratch.queues[:] = game.queues
    scratch.score[:] = game.score
    scratch.to_move = game.to_move
    scratch.winner = game.winner
    scratch.apply(move)


def repeats_a_queue(game: EasyPass, source: int) -> bool:
    """Whether an earlier source has the very same effect: an equal queue, when cars may enter anywhere."""
    if source < ENTRY or game.own_lane:
        return False
    queue = (source - ENTRY) // 5
    return game.queues[queue] in list(game.queues[:queue])


def lead(game: EasyPass, move: int) -> int:
    """The mover's lead in reds, once both sides have taken every red on offer after this move."""
    position = game.after(move)
    while not position.winner:
        taking = scoring_move(position)
        if taking < 0:
            return ahead(position, game.to_move)
        position.apply(taking)
    return WON if position.winner == game.to_move else -WON


def ahead(game: EasyPass, player: int) -> int:
    return game.score[player - 1] - game.score[2 - player]
