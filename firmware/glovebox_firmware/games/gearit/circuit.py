"""A race on the matrix: two cars going clockwise round its edge, and inside, each one's line as a column."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from glovebox_engine.gearit.rules import LAP, LIMIT
from glovebox_firmware.draw.colours import GRAY, PLAYER, RED, TRAIL, picture

if TYPE_CHECKING:
    from glovebox_firmware.games.gearit.race import Race

_TRACK = picture("####G#### #..>.>..# " + "#.......# " * 6 + "#########")
_ROUND: Final = 32
_HOT: Final = 3
FEET = (66, 68)  # of the left and right columns
_POINTERS = (b"\x1d\x25\x2f", b"\x21\x2b\x33")  # arrowheads, toward whoever is to pick a gear
# The edge's cells, clockwise from the start line.
RING = bytes(
    [4, 5, 6, 7] + list(range(8, 80, 9)) + list(range(80, 72, -1)) + list(range(72, 0, -9)) + [0, 1, 2, 3]
)


def light(cells: bytearray, race: Race, first: int) -> None:
    cells[:] = _TRACK
    leader = race.leader
    front = _along(race.position[leader])
    back = min(_along(race.position[1 - leader]), front - 1)
    if race.picking >= 0:
        for at in range(front if race.picking == leader else back, _along(race.reach(race.picking)) + 1):
            if at % _ROUND:  # the green light stays
                cells[RING[at % _ROUND]] = TRAIL + race.picking
        for cell in _POINTERS[race.picking ^ first]:
            cells[cell] = PLAYER + race.picking
    cells[RING[back % _ROUND]] = PLAYER + 1 - leader
    cells[RING[front % _ROUND]] = PLAYER + leader
    for car in (0, 1):
        foot, line = FEET[car ^ first], race.line[car]
        for row in range(min(LIMIT, line + race.owed(car))):
            # Dim until it is near the top, so that its foot is never taken for a car.
            cells[foot - 9 * row] = GRAY if row >= line else (PLAYER if row >= _HOT else TRAIL) + car
        if line > LIMIT:
            cells[foot - 9 * LIMIT] = RED


def _along(position: int) -> int:
    """Steps round the ring. The grid is just behind the green light."""
    return (position * _ROUND - 1) // LAP


def ponder(cells: bytearray, car: int, beat: int) -> None:
    """A light that runs up between the two columns."""
    for row in range(7):
        cells[67 - 9 * row] = TRAIL + car if row == beat % 7 else 0
