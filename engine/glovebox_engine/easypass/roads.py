"""A layout of tiles as tables, so that the search moves a car without knowing the rules."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Final

from glovebox_engine.easypass.kernel import GATE, PLACES, RED_OFF, WAITING
from glovebox_engine.easypass.rules import DOWNWARD, UPWARD, EasyPass

# Beyond the board's 81 cells are one for each waiting car, and one that is never taken.
_QUEUE_CELLS: Final = 81
_NOWHERE: Final = 106
CELLS: Final = 107
_OUT_OF_REACH: Final = 9


def waiting_place(queue: int, behind: int) -> int:
    """The place of the car in a queue that has this many behind it. The last is red."""
    return WAITING + queue * 16 + behind * 2 + (behind == 0)


class Roads:
    """Each table has an entry for each place (see `kernel`)."""

    def __init__(self) -> None:
        self.cell = bytearray(bytes((_NOWHERE,)) * PLACES)
        self.ahead = bytearray(PLACES)  # the next place
        self.aside = bytearray(PLACES)  # the next place if that one is taken; the same if there is no other
        self.distance = bytearray(PLACES)  # spaces to the red zone on an empty board
        self.fewest = bytearray(bytes((_OUT_OF_REACH,)) * PLACES)  # the same in the luckiest traffic
        self.priority = bytearray(PLACES)  # how early to try a move that ends here
        self.priority[0] = 64
        self.priority[RED_OFF] = 255
        self.places = bytearray(81 * 3)  # a blue car's place, by cell * 3 + (its byte of `cars` >> 2)
        self._layout = b""
        self._free = 0

    def survey(self, game: EasyPass) -> Iterator[None]:
        """Fill the tables for a game, a few milliseconds at a time. Nothing to do for the same layout."""
        layout = bytes(game.gaps) + bytes((game.own_lane,))
        if layout == self._layout:
            return
        self._layout = b""
        self._free = GATE + 10
        for column in range(7, -1, -1):
            self._add_column(game, column)
            yield
        for lane in range(5):
            green = self.places[lane * 18 * 3]
            self._link(GATE + lane * 2, _NOWHERE, green, green)
            self._add_queue(lane, game.own_lane)
            yield
        self._layout = layout

    def _add_column(self, game: EasyPass, column: int) -> None:
        places = self.places
        for cell in range(column, 81, 18):
            gap = game.beside[cell]
            if gap:
                way, right = DOWNWARD if gap < cell else UPWARD, places[(cell + 1) * 3]
                across = self._add(cell, way, right, right)
                self._add(gap, way, across, across)
        for cell in range(column, 81, 18):
            gap, right = game.beside[cell], places[(cell + 1) * 3]
            way = DOWNWARD if gap > cell else UPWARD
            self._add(cell, 0, places[gap * 3 + (way >> 2)] if gap else right, right)

    def _add(self, cell: int, way: int, ahead: int, aside: int) -> int:
        place = self.places[cell * 3 + (way >> 2)] = self._free
        self._free += 2
        self._link(place, cell, ahead, aside)
        self.fewest[place + 1] = 8 - cell % 9 + cell // 9 % 2
        distance = self.distance[place]
        self.priority[place] = 64 + distance
        self.priority[place + 1] = 96 + distance if distance > 4 else 0  # a red within reach is a gift
        return place

    def _link(self, place: int, cell: int, ahead: int, aside: int) -> None:
        for red in (0, 1):
            self.cell[place + red] = cell
            self.ahead[place + red] = ahead + red
            self.aside[place + red] = aside + red
            self.distance[place + red] = self.distance[ahead] + 1

    def _add_queue(self, queue: int, own_lane: bool) -> None:
        """A waiting car cannot move while the place ahead or aside is taken.

        Aside is its twin in the next queue, so that of equal queues only the last is tried.
        """
        for behind in range(5):
            place = waiting_place(queue, behind)
            self.cell[place] = _QUEUE_CELLS + queue * 5 + behind
            self.ahead[place] = waiting_place(queue, behind + 1)
            self.aside[place] = 0 if own_lane or queue == 4 else place + 16
            self.distance[place] = self.distance[GATE + queue * 2]
