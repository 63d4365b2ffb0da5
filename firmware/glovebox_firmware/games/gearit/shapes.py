"""What GearIt's lights stand for. It is loaded only for a display that can draw."""

from __future__ import annotations

from glovebox_firmware.draw.colours import PLAYER, TRAIL
from glovebox_firmware.draw.shapes import CAR, GAUGE, PATH, ROAD, way_of
from glovebox_firmware.games.gearit.circuit import FEET, RING


def describe(cells: bytearray) -> bytearray:
    """For the picture that `circuit.light` has drawn."""
    found = bytearray(81)
    for at, cell in enumerate(RING):
        onward = way_of(cell, RING[(at + 1) % len(RING)])
        if cells[cell] in (TRAIL, TRAIL + 1):
            found[cell] = PATH + way_of(RING[at - 1], cell)
        else:
            found[cell] = (CAR if cells[cell] in (PLAYER, PLAYER + 1) else ROAD) + onward
    for foot in FEET:
        for cell in range(foot, 9, -9):
            found[cell] = GAUGE
    return found
