"""From a picture to the bytes on the LED wire: layout, colour order, and the one current limiter."""

from __future__ import annotations

from array import array

from glovebox_firmware.port import Port
from glovebox_firmware.ports.power import PANEL_LEDS, light_limit
from glovebox_firmware.saves.settings import ORDERS, Settings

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


class Chain:
    """Every LED frame leaves through `_send`, so none can draw more than the budget."""

    def __init__(self, port: Port) -> None:
        self._port = port
        self._offsets = array("H", range(81))
        self._shown = bytearray(81)
        self._wire = self._dimmed = bytearray()
        self._raw = b""
        self._ration = 0 if port.supply else light_limit(0)

    def blank(self, settings: Settings) -> None:
        """Put out every LED that could be attached, however it is wired."""
        if self._ration:
            self._port.show_leds(bytearray(PANEL_LEDS * 4), settings.stock_timing)

    def ration(self, light: int) -> None:
        """Keep under this much light as well. With none, the LEDs' supply is cut and their wire stays low."""
        if light == self._ration:
            return
        before, self._ration = self._ration, light
        if self._port.supply and not (before and light):
            self._port.supply.power_leds(light > 0)
        if not before or sum(self._wire) > min(before, light):
            self._send(self._wire)

    def configure(self, settings: Settings, colours: bytes) -> None:
        """Take a build and a palette of R, G, B triples."""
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
        self._channels = [colours["RGB".index(letter) :] for letter in ORDERS[settings.order]]
        for cell in range(81):
            y, x = divmod(cell, 9)
            for _ in range(settings.rotation):
                x, y = 8 - y, x
            self._offsets[cell] = place(settings, x, y) * width
        self._shown[:] = _STALE

    def show(self, cells: bytearray) -> None:
        """Show 81 palette indices, row by row, unless they are showing already."""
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

    def show_raw(self, wire: bytes) -> None:
        """Show bytes with no layout applied, for set-up to ask what they look like."""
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
        self._port.show_leds(wire, self._timing)
