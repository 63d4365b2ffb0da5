"""What GearIt's lights stand for. It is loaded only for a display that can draw."""

from __future__ import annotations

from glovebox_firmware.draw.colours import PLAYER, TRAIL
from glovebox_firmware.draw.shapes import CAR, GAUGE, PATH, ROAD, way_of
from glovebox_firmware.games.gearit.circuit import FEET, RING


def _empty_track() -> bytes:
    found = bytearray(81)
    for at, cell in enumerate(RING):
        found[cell] = ROAD + way_of(cell, RING[(at + 1) % len(RING)])
    for foot in FEET:
        for cell in range(foot, 9, -9):
            found[cell] = GAUGE
    return bytes(found)


_TRACK = _empty_track()


def describe(cells: bytearray) -> bytearray:
    """For the picture that `circuit.light` has drawn."""
    found, before = bytearray(_TRACK), RING[-1]
    for cell in RING:
        if TRAIL <= cells[cell] <= TRAIL + 1:
            found[cell] = PATH - ROAD + _TRACK[before]
        elif PLAYER <= cells[cell] <= PLAYER + 1:
            found[cell] += CAR - ROAD
        before = cell
    return found
