"""What a cell stands for, for a display that can draw more than a light.

A cell's byte is one of these kinds plus a way: 0 for up, 1 right, 2 down, 3 left. Its colour is the light's.
"""

from typing import Final

LIGHT: Final = 0  # nothing but its colour
ROAD: Final = 4  # the way is that of the traffic
PARKED: Final = 8  # a car that never moves
CAR: Final = 12  # the way is where it goes next
PATH: Final = 16  # road that a car has just driven, or would drive; the way is that of the step onto it
GAUGE: Final = 20  # part of a bar; the way is that in which it grows

KIND: Final = 0xFC
WAY: Final = 3


def way_of(start: int, end: int) -> int:
    """The way of a step between neighbouring cells."""
    return (-9, 1, 9, -1).index(end - start)
