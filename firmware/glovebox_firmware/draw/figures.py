"""Who sits in a seat, on that side's half of the lights: a person or a robot."""

from __future__ import annotations

from glovebox_firmware.draw.colours import WHITE

# Seven rows of four lights, in hexadecimal, with the left one highest.
_FIGURES = ("660f669", "96fff9f")


def light_figure(cells: bytearray, side: int, is_computer: bool, colour: int) -> None:
    for y, row in enumerate(_FIGURES[is_computer]):
        for x in range(4):
            cells[9 * y + 5 * side + x] = colour * (int(row, 16) >> 3 - x & 1)
    if is_computer:
        cells[27 + 5 * side] = cells[30 + 5 * side] = 0 if colour == WHITE else WHITE  # its eyes
