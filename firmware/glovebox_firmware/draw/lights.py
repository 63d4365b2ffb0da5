"""The 81 lights, as the app hands them to a port."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from glovebox_firmware.saves.settings import Settings


class Lights:
    """A port needs only `colours`. A driver that must be quick can compare `cells` and `palette` instead."""

    live: Callable[[], Iterable[int]] = tuple  # on a box with key lights: the buttons that do something now

    def __init__(self, cells: bytearray, settings: Settings) -> None:
        self.cells = cells  # an index into the palette for each cell, row by row, before any rotation
        self.palette = b""  # R, G, B triples. It is a new object whenever it or the settings have changed
        self.settings = settings
        self.own = b""  # the players' own colours, which `palette` already has
        self.asleep = False  # every colour is black, and the display may be switched off
        self.raw = b""  # for NeoPixels alone: bytes that set-up sends as they are, to learn the wiring
        self.drawn = 0  # it changes whenever `shapes` and `live` may have
        self.behind = False  # they are an earlier screen's, so `shapes` changes only if `cells` does
        self.describe: Callable[[], bytearray | None] = lambda: None

    def place(self, cell: int) -> int:
        """Where a cell is on the display, once the picture has the rotation that the players chose."""
        for _ in range(self.settings.rotation):
            cell = cell % 9 * 9 + 8 - cell // 9
        return cell

    def colours(self) -> bytearray:
        """R, G and B for each place on the display, row by row. They are an LED's drive, linear in light."""
        found = bytearray(243)
        for cell, colour in enumerate(self.cells):
            at = 3 * self.place(cell)
            found[at : at + 3] = self.palette[3 * colour : 3 * colour + 3]
        return found

    def shapes(self) -> bytearray:
        """What each place on the display stands for, as in `draw.shapes`. Nothing is kept for it."""
        found = bytearray(81)
        for cell, shape in enumerate(self.describe() or b""):
            if shape:
                found[self.place(cell)] = shape & ~3 | shape + self.settings.rotation & 3
        return found
