"""A small plan of the board on the OLED, for what the matrix cannot show: the queues, and how cars face."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from glovebox_engine.easypass.rules import COLOUR, DOWNWARD, RED
from glovebox_firmware.screens.cursor import EAST, NORTH, SOUTH

if TYPE_CHECKING:
    from glovebox_engine.easypass.rules import EasyPass
    from glovebox_firmware.draw.oled import Oled

WIDTH: Final = 76
# Sprites are columns, with the lowest bit on top.
_ARROWS = (  # by way: blue and red
    (b"\x08\x04\x02\x04\x08", b"\x08\x0c\x0e\x0c\x08"),
    (b"\x1f\x11\x0a\x04", b"\x00\x1f\x0e\x04"),
    (b"\x02\x04\x08\x04\x02", b"\x02\x06\x0e\x06\x02"),
    (b"\x00\x04\x0a\x11\x1f", b"\x00\x04\x0e\x1f"),
)
# With the lanes running across the screen, and then running down it.
_CARS = ((b"\x0e\x0a\x0a\x0a\x0e", b"\x0e" * 5), (b"\0\x0f\x09\x0f", b"\0\x0f\x0f\x0f"))  # blue and red
_WALLS = (b"\x04\x00\x04\x00\x04", b"\x00\x00\x15")
_WAITING = ((b"\x3c\x24\x24\x3c\0", b"\x3c\x3c\x3c\x3c\0"), (b"\x18\x18\0", b"\x3c\x3c\0"))
_CORNERS = ((28, 2), (4, 8), (-5, 2), (4, -5))  # where the top left cell would be, by quarter turns


def facing(game: EasyPass, cell: int) -> int:
    """The way that a car is bound to go because of the way it came, or -1 if its cell alone decides."""
    crossing = game.cars[cell] & ~COLOUR
    if not crossing:
        return -1
    return EAST if not game.gaps[cell] else SOUTH if crossing == DOWNWARD else NORTH


class _Plan:
    """It is turned as the matrix is, so that each queue stands by its lane."""

    def __init__(self) -> None:
        self._turns = 0
        self._layout = self._position = b""
        # These are drawn on again and again, as a crowded heap would have no hole for new ones.
        self._walls, self._traffic = bytearray(6 * WIDTH), bytearray(6 * WIDTH)

    def draw(self, oled: Oled, game: EasyPass, turns: int, queue: int) -> None:
        """On pages 1 to 6, with lines round a chosen queue."""
        layout = bytes((turns,)) + bytes(game.gaps)
        position = layout + bytes(game.cars + game.queues)
        if not oled.changed(1, 0, (position, queue)):
            return
        self._turns = turns
        if layout != self._layout:
            self._layout = layout
            self._draw_walls(game)
        if position != self._position:
            self._position = position
            self._draw_traffic(game)
        pages = self._traffic
        if queue >= 0:
            self._position = b""
            self._stamp_queue(pages, queue, b"\x81" * 5 * len(_WAITING[turns & 1][0]))
        for page in range(6):
            oled.put(1 + page, 0, pages[page * WIDTH : (page + 1) * WIDTH])

    def _draw_walls(self, game: EasyPass) -> None:
        pages = self._walls
        for page in range(6):
            pages[page * WIDTH : (page + 1) * WIDTH] = bytes(WIDTH)
        if not self._turns & 1:
            for page in range(6):  # a dotted line parts the queues from the road
                pages[page * WIDTH + (49 if self._turns else 26)] = 0x55
        for row in (9, 27, 45, 63):
            for cell in range(row + 1, row + 8):
                if not game.gaps[cell]:
                    _stamp(pages, self._place(cell), _WALLS[self._turns & 1])

    def _draw_traffic(self, game: EasyPass) -> None:
        pages, turns = self._traffic, self._turns
        pages[:] = self._walls
        for cell, car in enumerate(game.cars):
            if car:
                way = facing(game, cell)
                sprites = _ARROWS[way + turns & 3] if way >= 0 else _CARS[turns & 1]
                _stamp(pages, self._place(cell), sprites[car & COLOUR == RED])
        blue, red = _WAITING[turns & 1]
        for queue, waiting in enumerate(game.queues):
            if waiting:
                cars = blue * (waiting - 1) + red if turns == 2 else red + blue * (waiting - 1)
                room = len(blue) * (5 - waiting)  # the front car is by the road, or the queue over its lane
                self._stamp_queue(pages, queue, bytes((room, room // 2, 0, room // 2)[turns]) + cars)

    def _stamp_queue(self, pages: bytearray, queue: int, sprite: bytes) -> None:
        x, y = self._place(queue * 18)
        _stamp(pages, ((1, y - 2), (x - 4, 0), (51, y - 2), (x - 4, 40))[self._turns], sprite)

    def _place(self, cell: int) -> tuple[int, int]:
        y, x = divmod(cell, 9)
        for _ in range(self._turns):
            x, y = 8 - y, x
        left, top = _CORNERS[self._turns]
        return left + x * (8 if self._turns & 1 else 6), top + y * 5


PLAN = _Plan()  # one serves every view, since all that it keeps follows from the position


def _stamp(pages: bytearray, place: tuple[int, int], sprite: bytes) -> None:
    x, y = place
    at, shift = (y >> 3) * WIDTH + x, y & 7
    for column in sprite[: WIDTH - x]:
        bits = column << shift
        pages[at] |= bits & 255
        if bits > 255 and y < 40:
            pages[at + WIDTH] |= bits >> 8
        at += 1
