"""What EasyPass's lights stand for. It is loaded only for a display that can draw."""

from __future__ import annotations

from typing import TYPE_CHECKING

from glovebox_firmware.draw import colours
from glovebox_firmware.draw.shapes import CAR, PARKED, PATH, ROAD, way_of
from glovebox_firmware.games.easypass.plan import facing
from glovebox_firmware.screens.cursor import EAST, SOUTH

if TYPE_CHECKING:
    from glovebox_engine.easypass.rules import EasyPass
    from glovebox_firmware.games.easypass.picker import Picker

_LANE = bytes((ROAD + EAST,)) * 9
_GROUND = (_LANE + b"\0" + bytes((PARKED + EAST,)) * 7 + b"\0") * 4 + _LANE
_CAR_COLOURS = [bytes((colour,)) for colour in (colours.BLUE, colours.RED, colours.WHITE)]


def describe(game: EasyPass, cells: bytearray, last: list[int], choice: Picker | None) -> bytearray:
    """`cells` is the board without the cursor, and `last` is a car's cell and then those that it drove to."""
    routes = [last] if len(last) > 1 else []  # a tile has no path
    if choice and not choice.laying:
        routes.append([choice.at] + choice.path[: choice.spaces or 4])
    entering = choice.at if choice and choice.queue >= 0 else -1
    found = bytearray(_GROUND)
    for row in (9, 27, 45, 63):
        for cell in range(row + 1, row + 8):
            if cells[cell] != colours.GRAY:
                found[cell] = ROAD + SOUTH
    for route in routes:
        for at, cell in enumerate(route):
            found[cell] = PATH + _way_onto(route, at)
    lit = bytes(cells)
    # White is a car that is about to move. One that is on its way is not yet in the position.
    for colour in _CAR_COLOURS:
        cell = -1
        while (cell := lit.find(colour, cell + 1)) >= 0:
            found[cell] = CAR + (_next_way(game, cell) if game.cars[cell] else found[cell] & 3)
    if entering >= 0:
        found[entering] = CAR + (found[entering] & 3)
    return found


def _way_onto(route: list[int], at: int) -> int:
    return way_of(route[at - 1], route[at]) if at and route[at - 1] != route[at] else EAST


def _next_way(game: EasyPass, cell: int) -> int:
    step = game.path(cell, 1)
    if step:
        return way_of(cell, step[0])
    bound = facing(game, cell)
    return bound if bound >= 0 else EAST
