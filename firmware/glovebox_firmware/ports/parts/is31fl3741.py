"""Adafruit's 13x9 IS31FL3741 matrix on I2C, with the 81 lights in its middle nine columns."""

from __future__ import annotations

from array import array
from typing import TYPE_CHECKING, Final

from glovebox_engine.phrases import tr
from glovebox_firmware.port import TICKS_MASK
from glovebox_firmware.ports.parts import spare_ma

if TYPE_CHECKING:
    from glovebox_firmware.draw.lights import Lights
    from glovebox_firmware.ports.board import BoardPort
    from glovebox_firmware.ports.parts.buses import Buses, Config

ADDRESS: Final = 0x30
MOST_MA: Final = 150  # it shares the board's 3.3 V regulator with the chip
_CHANNELS: Final = 351
_PER_PAGE: Final = 180  # pages 0 and 1 hold the channels' levels, and 2 and 3 their scaling
_SETTINGS_PAGE: Final = 4
_ROWS = b"\x08\x05\x04\x03\x02\x01\x00\x07\x06"  # the chip's line for each of the board's
_MARGIN: Final = 2
# With the global current at _FULL, a channel peaks at 38 mA, and is lit for a ninth of the time.
_FULL: Final = 56
_LIGHT_PER_MA: Final = 60  # the sum of the levels that then averages 1 mA
_CHECK_MS: Final = 1000
_ADVICE = tr(
    "The matrix does not answer. Push its cable in at both ends. It lights up by itself once it does."
)


class Matrix:
    report = "matrix missing"

    def __init__(self, port: BoardPort, buses: Buses, config: Config) -> None:
        self._port, self._write = port, buses.i2c(config, ADDRESS)
        self._most = min(MOST_MA, spare_ma(port)) * _LIGHT_PER_MA
        # One spare byte leads, so that any run of levels can be sent with its register before it.
        self._levels = bytearray(1 + _CHANNELS)
        self._firsts = array("H", range(81))  # each cell's first channel times two, plus one if it is G, R, B
        self._shown = bytearray(81)
        self._palette = b""
        self._page = self._current = self._light = 0
        self._started = self._told = False
        self._checked = port.ticks() - _CHECK_MS

    def show(self, lights: Lights) -> None:
        now = self._port.ticks()
        due = (now - self._checked) & TICKS_MASK >= _CHECK_MS
        try:
            if due:
                self._checked = now
                self._check()
            if self._started:
                self._update(lights)
        except OSError:
            self._started, self.report = False, Matrix.report
            if not self._told:
                self._told, self._port.notice = True, (tr("No matrix"), _ADVICE)

    def _check(self) -> None:
        """A matrix that is plugged back in answers as before, but is dark until it is started."""
        if self._started:
            self._turn_to(self._page)
            return
        self._turn_to(_SETTINGS_PAGE)
        self._write(b"\x3f\xae")  # reset
        for page in (2, 3):
            self._turn_to(page)
            self._write(b"\0" + b"\xff" * min(_PER_PAGE, _CHANNELS - (page - 2) * _PER_PAGE))
        self._levels[:] = bytes(len(self._levels))
        self._palette, self._current, self._light = b"", 0, 0
        self._started, self._told, self.report = True, False, "matrix IS31FL3741 at 0x%02X" % ADDRESS

    def _update(self, lights: Lights) -> None:
        cells, shown, levels, palette = lights.cells, self._shown, self._levels, lights.palette
        if palette is not self._palette:
            self._follow(lights)
        elif cells == shown:
            return
        firsts, low, high, added, taken = self._firsts, _CHANNELS, 0, 0, 0
        for cell in range(81):
            if cells[cell] != shown[cell]:
                colour, at = 3 * cells[cell], (firsts[cell] >> 1) + 1
                red, green, blue = palette[colour], palette[colour + 1], palette[colour + 2]
                added += red + green + blue
                taken += levels[at] + levels[at + 1] + levels[at + 2]
                if firsts[cell] & 1:
                    levels[at], levels[at + 1], levels[at + 2] = green, red, blue
                else:
                    levels[at], levels[at + 1], levels[at + 2] = blue, green, red
                low, high = min(low, at - 1), max(high, at + 2)
        shown[:] = cells
        self._cap(self._light + added)  # on the way, some of each frame is lit
        self._send(0, low, min(high, _PER_PAGE))
        self._send(1, max(low, _PER_PAGE), high)
        self._light += added - taken
        self._cap(self._light)

    def _follow(self, lights: Lights) -> None:
        self._palette = lights.palette
        for cell in range(81):
            y, x = divmod(lights.place(cell), 9)
            x += _MARGIN
            first = 3 * (x + 10 * _ROWS[y] if x < 10 else x + 80 + 3 * _ROWS[y])
            self._firsts[cell], self._shown[cell] = first << 1 | x & 1, 255

    def _cap(self, light: int) -> None:
        """Set the global current so that this much light keeps to the budget. With none, shut down."""
        current = min(_FULL, _FULL * self._most // light) if light else 0
        if current != self._current:
            self._turn_to(_SETTINGS_PAGE)
            self._write(bytes((0, current > 0, current)))
            self._current = current

    def _send(self, page: int, first: int, end: int) -> None:
        if first < end:
            if page != self._page:
                self._turn_to(page)
            levels = self._levels
            kept, levels[first] = levels[first], first - page * _PER_PAGE
            self._write(memoryview(levels)[first : end + 1])
            levels[first] = kept

    def _turn_to(self, page: int) -> None:
        self._write(b"\xfe\xc5")  # unlocks the next
        self._write(bytes((0xFD, page)))
        self._page = page


def attach(port: BoardPort, buses: Buses, config: Config) -> Matrix:
    return Matrix(port, buses, config)
