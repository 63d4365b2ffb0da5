"""Decides who wins an EasyPass position, a slice at a time."""

from __future__ import annotations

from array import array
from collections.abc import Callable
from typing import Final

from glovebox_engine.easypass import kernel
from glovebox_engine.easypass.roads import CELLS, Roads, waiting_place
from glovebox_engine.easypass.rules import RED, EasyPass
from glovebox_engine.rng import scramble

EXACT: Final = 6  # as `trust`: more reds than there are, so that only three reds win
_BLANK_WORDS: Final = 16
_EMPTY_BOARD = bytes(CELLS)


def _words(count: int) -> array[int]:
    return array("I", range(count))


class Solver:
    """Survey the `roads`, `pose` a question, then `load` a position and `run` until there is an answer."""

    def __init__(self, table_words: int, stack_words: int) -> None:
        """`table_words` is a power of two from 256 to 65536. A search that fills the stack gives up."""
        self.search: Callable[..., int] = kernel.search  # a laptop may put a compiled copy here
        self.roads = Roads()
        self._cars = bytearray(kernel.REDS + 20)
        self._taken = bytearray(CELLS)
        self._table = _words(table_words)
        self._stack = _words(stack_words)
        self._state = _words(kernel.STATE_WORDS)
        self._state[kernel.ROOM] = stack_words - kernel.CAR_WORDS
        self._blank = array("I", [0] * _BLANK_WORDS)
        # A position's hash is in two parts, as one would not stay a small integer.
        self._checks = _words(kernel.PLACES)
        self._slots = array("H", range(kernel.PLACES))
        self._checks[1] = self._slots[1] = 0
        for place in range(2, kernel.PLACES):
            key = scramble(place)
            self._checks[place] = key >> kernel.LENGTH_BITS << kernel.LENGTH_BITS
            self._slots[place] = key % 65521 % table_words

    def pose(self, trust: int = EXACT, lead: int = 0, horizon: int = kernel.NO_HORIZON) -> None:
        """Say what counts as winning for the positions to come, and forget all earlier answers.

        Once `trust` reds are scored, a side wins by getting ahead, and further ahead than it is: `lead` is
        the first mover's. The side to move after `horizon` plies (60 at most) loses unless it wins at once.
        """
        state = self._state
        state[kernel.TRUST] = trust
        state[kernel.AIMS] = max(lead, 0) + 1
        state[kernel.AIMS + 1] = max(-lead, 0) + 1
        state[kernel.HORIZON] = horizon
        for start in range(0, len(self._table), _BLANK_WORDS):
            self._table[start : start + _BLANK_WORDS] = self._blank

    def load(self, game: EasyPass) -> int:
        """Start on a position whose tiles are laid. Gives the spaces that all its cars have yet to drive."""
        roads, state, cars, taken = self.roads, self._state, self._cars, self._taken
        known = roads.places
        places = [known[cell * 3 + (car >> 2)] + (car & RED > 0) for cell, car in enumerate(game.cars) if car]
        for queue, waiting in enumerate(game.queues if game.own_lane else sorted(game.queues, reverse=True)):
            for behind in range(waiting):
                places.append(waiting_place(queue, behind))
        taken[:] = _EMPTY_BOARD
        cars[: kernel.REDS] = _EMPTY_BOARD[: kernel.REDS]
        reds = check = slot = distance = 0
        count = kernel.REDS
        for place in places:
            if place & 1:
                cars[reds] = place
                reds += 1
            else:
                cars[count] = place
                count += 1
            taken[roads.cell[place]] = 1
            check ^= self._checks[place]
            slot ^= self._slots[place]
            distance += roads.distance[place]
        state[kernel.CARS] = count
        state[kernel.OWN_LANE] = int(game.own_lane)
        state[kernel.MINE] = game.score[game.to_move - 1]
        state[kernel.THEIRS] = game.score[2 - game.to_move]
        state[kernel.CHECK] = check
        state[kernel.SLOT] = slot
        state[kernel.PLY] = state[kernel.TOP] = state[kernel.LONGEST] = 0
        return distance

    def run(self, work: int) -> tuple[int, int, int]:
        """Search on for about this much work. Gives `kernel.search`'s answer, the work and the positions."""
        roads, state = self.roads, self._state
        state[kernel.WORK] = state[kernel.POSITIONS] = 0
        answer = self.search(
            self._taken,
            roads.cell,
            roads.ahead,
            roads.aside,
            roads.fewest,
            roads.priority,
            self._checks,
            self._slots,
            self._cars,
            self._table,
            self._stack,
            state,
            work,
        )
        return answer, state[kernel.WORK], state[kernel.POSITIONS]
