"""Sends the two frames to the port, dims them when nobody plays, and copes with a missing OLED."""

from __future__ import annotations

from typing import Final

from glovebox_firmware.draw.colours import palette, picture
from glovebox_firmware.draw.oled import Oled
from glovebox_firmware.port import OLED_DIM, OLED_OFF, OLED_ON, Port, elapsed
from glovebox_firmware.ports.neopixels import Chain
from glovebox_firmware.saves.settings import Settings

_RETRY_MS: Final = 1000
_NO_OLED = "......... sssssssss s.R...R.s s..R.R..s s...R...s s..R.R..s s.R...R.s sssssssss ........."

MATRIX_FIELDS = ("panel", "corner", "columns", "zigzag", "order", "rgbw", "stock_timing")


def _travel_wiring(settings: Settings) -> Settings:
    """These settings with the default matrix, as the Pico may have come out of another build."""
    known, default = Settings(settings.pack()), Settings()
    for field in MATRIX_FIELDS:
        setattr(known, field, getattr(default, field))
    known.confirmed = 1
    return known


class Display:
    def __init__(self, port: Port, settings: Settings) -> None:
        self.oled = Oled()
        self.cells = bytearray(81)
        self.raw = b""  # when set, these bytes go down the LED wire in place of `cells`
        self.level = OLED_ON
        self.missing = False  # no OLED answers
        self._port = port
        self._chain = Chain(port)
        self._flipped = False
        self._tried = 0
        self._chain.blank(settings)
        self.use(settings)

    def use(self, settings: Settings) -> None:
        """Follow these settings. Call it again whenever they change."""
        self._settings = settings
        if self._port.supply:
            settings = _travel_wiring(settings)
        colours = palette(settings.colour_blind, 0 if self.level == OLED_DIM else settings.brightness)
        self._chain.configure(settings, bytes(len(colours)) if self.level == OLED_OFF else colours)
        self._set_oled()

    def set_level(self, level: int) -> None:
        if level != self.level:
            self.level = level
            self.use(self._settings)

    def flip(self, flipped: bool) -> None:
        if flipped != self._flipped:
            self._flipped = flipped
            self._set_oled()

    def flush(self) -> None:
        oled, port = self.oled, self._port
        if port.supply:
            self._chain.ration(0 if self.level == OLED_OFF else port.supply.light)
        if not self.missing:
            self._send_leds()
        if elapsed(port.ticks(), self._tried) >= _RETRY_MS if self.missing else oled.touched:
            was_missing = self.missing
            self.missing = not port.show_oled(oled.pages, 255 if was_missing else oled.touched)
            oled.touched = 0
            self._tried = port.ticks()
            if self.missing:
                self._chain.show(bytearray(picture(_NO_OLED)))
            elif was_missing:
                self._send_leds()

    def _send_leds(self) -> None:
        if self.raw and self.level != OLED_OFF:
            self._chain.show_raw(self.raw)
        else:
            self._chain.show(self.cells)

    def _set_oled(self) -> None:
        self._port.set_oled(self._settings.sh1106, self._flipped, self.level)
        self.oled.touched = 255
