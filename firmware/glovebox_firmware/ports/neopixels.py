"""The NeoPixel driver: from the lights' colours to the bytes on the wire, within the current limit."""

from __future__ import annotations

from array import array
from collections.abc import Callable
from typing import TYPE_CHECKING

from glovebox_firmware.ports.power import PANEL_LEDS, light_limit
from glovebox_firmware.saves.settings import ORDERS, Settings

if TYPE_CHECKING:
    from glovebox_firmware.draw.lights import Lights
    from glovebox_firmware.supply import Supply

_STALE = b"\xff" * 81  # unlike any frame, so that the next is converted whole


def place(settings: Settings, x: int, y: int) -> int:
    """Where along the chain the LED in column x and row y is."""
    if settings.corner & 1:
        x = 8 - x
    if settings.corner & 2:
        y = 8 - y
    line, along = (x, y) if settings.columns else (y, x)
    side = 16 if settings.panel else 9
    return line * side + (side - 1 - along if settings.zigzag and line & 1 else along)


class NeoPixels:
    """Every frame leaves through `_send`, so none can draw more than the budget."""

    def __init__(self, write: Callable[[bytearray, int], None], supply: Supply | None) -> None:
        """`write` is the port's `show_leds`."""
        self._write, self._supply = write, supply
        self._offsets = array("H", range(81))
        self._shown = bytearray(81)
        self._wire = self._dimmed = bytearray()
        self._raw = self._palette = b""
        self._ration = 0 if supply else light_limit(0)

    def show(self, lights: Lights) -> None:
        if lights.palette is not self._palette:
            if self._ration and not self._palette:
                # At power-on, put out every LED that could be attached, however it is wired.
                self._write(bytearray(PANEL_LEDS * 4), lights.settings.stock_timing)
            self._configure(lights, lights.settings)
        if self._supply:
            self._keep_under(0 if lights.asleep else self._supply.light, self._supply)
        if lights.raw:
            self._show_raw(lights.raw)
        else:
            self._show_cells(lights.cells)

    def _keep_under(self, light: int, supply: Supply) -> None:
        """The cells' own limit. With no light to give, the LEDs' supply is cut and their wire stays low."""
        if light == self._ration:
            return
        before, self._ration = self._ration, light
        if not (before and light):
            supply.power_leds(light > 0)
        if not before or sum(self._wire) > min(before, light):
            self._send(self._wire)

    def _configure(self, lights: Lights, settings: Settings) -> None:
        """`settings` says how the matrix is wired."""
        self._palette = lights.palette
        if self._supply:  # the travel board has the default matrix, whatever build its Pico came out of
            settings = Settings()
            settings.confirmed = 1
        width = 4 if settings.rgbw else 3
        leds = PANEL_LEDS if settings.panel or not settings.confirmed else 81
        self._limit = light_limit(leds)
        self._timing = settings.stock_timing
        # A confirmed panel's last seven lines were blanked at power-on and stay so.
        size = PANEL_LEDS * 4 if not settings.confirmed else (144 if settings.panel else 81) * width
        if size != len(self._wire):
            self._wire, self._dimmed = bytearray(size), bytearray(size)
        self._wire[:] = bytes(size)
        self._raw = b""
        self._channels = [lights.palette["RGB".index(letter) :] for letter in ORDERS[settings.order]]
        for cell in range(81):
            y, x = divmod(lights.place(cell), 9)
            self._offsets[cell] = place(settings, x, y) * width
        self._shown[:] = _STALE

    def _show_cells(self, cells: bytearray) -> None:
        shown = self._shown
        if self._raw:
            self._wire[:] = bytes(len(self._wire))
            self._raw = b""
        if cells == shown:
            return
        wire, offsets = self._wire, self._offsets
        first, second, third = self._channels
        for cell in range(81):
            if cells[cell] != shown[cell]:
                colour, at = cells[cell] * 3, offsets[cell]
                wire[at] = first[colour]
                wire[at + 1] = second[colour]
                wire[at + 2] = third[colour]
        shown[:] = cells
        self._send(wire)

    def _show_raw(self, wire: bytes) -> None:
        if wire != self._raw:
            self._raw = wire
            self._wire[:] = wire + bytes(len(self._wire) - len(wire))
            self._shown[:] = _STALE
            self._send(self._wire)

    def _send(self, wire: bytearray) -> None:
        total, limit = sum(wire), min(self._limit, self._ration)
        if not limit:
            return
        if total > limit:
            scale, dimmed = (limit << 8) // total, self._dimmed
            for at in range(len(wire)):
                dimmed[at] = wire[at] * scale >> 8
            wire = dimmed
        self._write(wire, self._timing)
