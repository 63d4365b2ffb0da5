"""A 240x240 ST7789 LCD: its start, its sleep, its backlight, and a window to write pixels to."""

from __future__ import annotations

import struct
import time
from array import array
from typing import TYPE_CHECKING, Final

from glovebox_firmware.port import elapsed
from glovebox_firmware.ports.parts.four_wire import FourWire

if TYPE_CHECKING:
    from glovebox_firmware.port import Port
    from glovebox_firmware.ports.parts.buses import Buses, Config

SIDE: Final = 240
STRIP_PIXELS: Final = 960
_HZ: Final = 62_500_000  # the chip's limit. Asked for any less, a Pico gives half of it
_BACKLIGHT_HZ: Final = 1000
_REST_MS: Final = 120  # from a reset or falling asleep until it may be woken
_WAKING_SECONDS = 0.005
# The memory's address order for each quarter turn of the glass, with its two axes exchanged.
_COLUMN_BY_COLUMN = b"\x20\x40\xe0\x80"
_EXCHANGED: Final = 0x20
_ROWS_MIRRORED: Final = 0x80
_HIDDEN_ROWS: Final = 80  # the memory has 320, and a mirror puts the unseen ones first


def swapped(pixel: int) -> int:
    """An RGB565 colour as `strip` holds it, since the LCD takes the high byte first."""
    return pixel >> 8 | (pixel & 255) << 8


class Lcd(FourWire):
    def __init__(self, port: Port, buses: Buses, config: Config) -> None:
        super().__init__(buses, config, _HZ)
        self.strip = array("H", bytes(2 * STRIP_PIXELS))  # for its users to draw in
        self._backlight = buses.pwm(config["backlight"])
        self._ticks, self._turn = port.ticks, config["turn"]
        self._rested = self._ticks()
        self._order = -1
        self._awake = False

    def window(self, x: int, y: int, width: int, height: int, flipped: int = 0) -> None:
        """What is written next fills this from the top left, column by column.

        If it is `flipped`, places and pixels are as the far player sees them.
        """
        order = _COLUMN_BY_COLUMN[self._turn + 2 * flipped & 3]
        if self._order < 0:
            self._start()
        if order != self._order:
            self._order = order
            self._set(b"\x36", bytes((order,)))
        hidden = _HIDDEN_ROWS if order & _ROWS_MIRRORED else 0
        left, top = (x, y + hidden) if order & _EXCHANGED else (x + hidden, y)
        self._set(b"\x2a", struct.pack(">HH", top, top + height - 1))
        self._set(b"\x2b", struct.pack(">HH", left, left + width - 1))
        self.command(b"\x2c")

    def light(self, duty: int) -> None:
        """Set the backlight, out of 65535. With none, the LCD sleeps, and keeps its picture."""
        if duty:
            self._wake()
        self._backlight(_BACKLIGHT_HZ, duty)
        if self._awake and not duty:
            self.command(b"\x10")
            self._awake, self._rested = False, self._ticks()

    def _start(self) -> None:
        self._wake()
        self._set(b"\x3a", b"\x05")  # RGB565
        self.command(b"\x21")  # this glass shows true colours when the chip inverts them
        self._order = 0
        self.window(0, 0, SIDE, SIDE)
        black = bytes(2 * SIDE)
        for _ in range(SIDE):
            self.write(black)
        self.command(b"\x29")

    def _wake(self) -> None:
        if not self._awake:
            rested = elapsed(self._ticks(), self._rested)
            if 0 <= rested < _REST_MS:
                time.sleep((_REST_MS - rested) / 1000)
            self.command(b"\x11")
            time.sleep(_WAKING_SECONDS)
            self._awake = True

    def _set(self, code: bytes, data: bytes) -> None:
        self.command(code)
        self.write(data)
