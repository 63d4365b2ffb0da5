"""The pictures that a player can have on the lights, and the cup."""

from __future__ import annotations

from typing import Final

CUP: Final = 8
# Seven rows of seven lights each, in hexadecimal, with the left one highest.
_ROWS = (
    "08087f3e1c3622" "367f7f7f3e1c08" "41637f497f773e" "081c141c1c3e2a" "3e7f6b7f5d633e"
    "00397b5f7b3900" "081c3e1c3e7f08" "060c183e0c1830" "3e7f5d3e08083e"
)  # fmt: skip


def light_badge(cells: bytearray, badge: int, colour: int) -> None:
    cells[:] = bytes(81)
    for y in range(7):
        at = 14 * badge + 2 * y
        row = int(_ROWS[at : at + 2], 16)
        for x in range(7):
            cells[10 + 9 * y + x] = colour * (row >> 6 - x & 1)
