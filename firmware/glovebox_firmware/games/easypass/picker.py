"""Choosing an EasyPass move with buttons: a cursor over the legal choices, and then how far."""

from __future__ import annotations

from typing import Final

from glovebox_engine.easypass.rules import (
    ENTRY,
    TILE,
    TILES,
    EasyPass,
    cell_of,
    drive,
    entry,
    queue_of,
    source_of,
    spaces_of,
)
from glovebox_engine.phrases import tr
from glovebox_firmware.page import key_lights_only, page_only
from glovebox_firmware.referee import NO_MOVE
from glovebox_firmware.screens import cursor
from glovebox_firmware.screens.cursor import EAST, NORTH, SOUTH, WEST
from glovebox_firmware.screens.view import Refused

_FURTHEST: Final = 4
_CELLS: Final = 81
_STEPS = {-9: NORTH, 1: EAST, 9: SOUTH}


class Picker:
    at: int
    _held = False  # on the page: a queue was tapped, so its car is taken to any green cell

    def __init__(self, game: EasyPass, near: int) -> None:
        self.game = game
        self.laying = game.tiles < TILES
        self._stops = game.tile_cells() if self.laying else self._movable()
        self.queue = -1  # the queue that would enter at the cursor, or -1 if the cursor is on a car
        self.spaces = 0  # until the car is chosen
        self.path: list[int] = []
        self._go(cursor.nearest(self._stops, near))

    def source(self) -> int:
        return self.at if self.queue < 0 else entry(self.queue, self.at // 18)

    def ways(self) -> list[int]:
        """The way of each step along the path."""
        cells = [self.at - (self.queue >= 0)] + self.path
        return [_STEPS[cells[at + 1] - cells[at]] for at in range(len(self.path))]

    def swaps_queue(self) -> bool:
        return self.queue >= 0 and len(self._queues(self.at // 18)) > 1

    def limit(self) -> str:
        """Why the car can go no further than its path."""
        reach = len(self.path)
        if self.path[-1] % 9 == 8:
            return tr("%d takes it off the board") % reach
        return tr("A car moves 1 to 4 spaces") if reach == _FURTHEST else tr("Blocked after %d") % reach

    def steer(self, way: int) -> None:
        if self.spaces:
            self._stretch(way)
        elif way == WEST and self.swaps_queue():
            queues = self._queues(self.at // 18)
            self._go(self.at, queues[(queues.index(self.queue) + 1) % len(queues)])
        else:
            cell = cursor.step(self._stops, self.at, way)
            if cell == self.at:
                raise Refused(tr("No tile fits that way") if self.laying else tr("No car that way can move"))
            self._go(cell)

    @key_lights_only
    def can_steer(self, way: int) -> bool:
        before = self.at, self.queue, self.spaces, self.path
        try:
            self.steer(way)
        except Refused:
            return False
        self.at, self.queue, self.spaces, self.path = before
        return True

    def confirm(self) -> int:
        if self.laying:
            return TILE + self.at
        if self.spaces:
            return drive(self.source(), self.spaces)
        self.spaces = len(self.path)
        return NO_MOVE

    def count(self, spaces: int) -> int:
        if self.laying:
            raise Refused(tr("OK lays the tile"))
        if spaces > len(self.path):
            raise Refused(self.limit())
        return drive(self.source(), spaces)

    @page_only
    def touch(self, cell: int) -> int:
        """A car, and then where it stops. Beyond the board's cells come the queues."""
        if cell >= _CELLS:
            self._hold(cell - _CELLS)
            return NO_MOVE
        if (self.spaces or self._held) and cell in self.path and cell != self.at:
            return self.count(self.path.index(cell) + 1)
        if cell not in self._stops:
            raise Refused(self._why_not(cell))
        if self.laying:
            return TILE + cell
        if self.spaces and cell == self.at and self.queue >= 0:
            return self.count(1)
        self._held = self._held and not self.game.cars[cell] and self.queue in self._queues(cell // 18)
        self._go(cell, self.queue if cell == self.at or self._held else -1)
        return self.confirm()

    @page_only
    def _hold(self, queue: int) -> None:
        """Take this queue's car: at the green cell that was picked, or else at its own or the nearest."""
        if self.laying:
            raise Refused(tr("First lay the tiles"))
        if not self.game.queues[queue]:
            raise Refused(tr("That queue is empty"))
        gates = [
            cell for cell in self._stops if not self.game.cars[cell] and queue in self._queues(cell // 18)
        ]
        if not gates:
            raise Refused(tr("Its way in is blocked"))
        picked = self.spaces and self.at in gates
        self._go(self.at if picked else cursor.nearest(gates, 18 * queue), queue)
        self._held, self.spaces = True, len(self.path) if picked else 0

    @page_only
    def _why_not(self, cell: int) -> str:
        if self.laying:
            return tr("No tile fits there")
        if self.game.cars[cell]:
            return tr("That car is blocked")
        if cell % 18 == 0:
            return tr("That queue is empty")
        parked = cell // 9 & 1 and 0 < cell % 9 < 8 and not self.game.gaps[cell]
        return (
            tr("That car is parked")
            if parked
            else tr("It cannot stop there")
            if self.spaces
            else tr("Tap a car, then its stop")
        )

    def point_at(self, move: int) -> None:
        if move >= TILE:
            self._go(move - TILE)
        else:
            source = source_of(move)
            self._go(cell_of(source), queue_of(source) if source >= ENTRY else -1)
            self.spaces = spaces_of(move)

    def _stretch(self, way: int) -> None:
        """The landing light goes the way that the arrow points, or else toward or away from the red edge."""
        ways, spaces = self.ways(), self.spaces
        if way == EAST or ways[spaces : spaces + 1] == [way]:
            if spaces == len(ways):
                raise Refused(self.limit())
            self.spaces += 1
        elif way == WEST or ways[spaces - 1] == way ^ 2:
            if spaces == 1:
                raise Refused(tr("It must move at least 1"))
            self.spaces -= 1
        else:
            raise Refused(tr("It cannot go that way"))

    def _go(self, cell: int, queue: int = -1) -> None:
        self.at, self.spaces = cell, 0
        if not self.laying:
            entering = not self.game.cars[cell]
            self.queue = self._queues(cell // 18)[0] if entering and queue < 0 else queue
            self.path = self.game.path(self.source())

    def _movable(self) -> list[int]:
        """The cars that can move, and the green cells where one can enter."""
        game = self.game
        stops = [cell for cell, car in enumerate(game.cars) if car and game.path(cell, 1)]
        return stops + [lane * 18 for lane in range(5) if not game.cars[lane * 18] and self._queues(lane)]

    def _queues(self, lane: int) -> list[int]:
        """The queues that may enter a lane, its own first."""
        game = self.game
        return [(lane + n) % 5 for n in range(1 if game.own_lane else 5) if game.queues[(lane + n) % 5]]
