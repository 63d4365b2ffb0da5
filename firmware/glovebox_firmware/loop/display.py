"""Sends the two frames to the port, dims them when nobody plays, and copes with a missing OLED."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from glovebox_firmware.draw.colours import palette, picture
from glovebox_firmware.draw.lights import Lights
from glovebox_firmware.draw.oled import Oled
from glovebox_firmware.port import OLED_DIM, OLED_OFF, OLED_ON, Port, elapsed
from glovebox_firmware.saves.settings import Settings

if TYPE_CHECKING:
    from glovebox_firmware.draw.oled import Names

_RETRY_MS: Final = 1000
_NO_OLED = "......... sssssssss s.R...R.s s..R.R..s s...R...s s..R.R..s s.R...R.s sssssssss ........."


class Display:
    def __init__(self, port: Port, settings: Settings) -> None:
        self.oled = Oled()
        self.cells = bytearray(81)
        self.lights = Lights(self.cells, settings)
        self.raw = b""  # while set-up is probing the NeoPixels, the bytes for their wire
        self.level = OLED_ON
        self.missing = False  # no OLED answers
        self._port = port
        self._flipped = False
        self._tried = 0
        self.use(settings)
        self._send_lights()  # all dark, in place of whatever they showed as the power came on

    def use(self, settings: Settings) -> None:
        """Follow these settings. Call it again whenever they change."""
        lights = self.lights
        lights.own = self.oled.cast.colours[settings.colour_blind] if self.oled.cast else b""
        colours = palette(
            settings.colour_blind, 0 if self.level == OLED_DIM else settings.brightness, lights.own
        )
        lights.settings, lights.asleep = settings, self.level == OLED_OFF
        lights.palette = bytes(len(colours)) if lights.asleep else colours
        self._set_oled()

    def set_level(self, level: int) -> None:
        if level != self.level:
            self.level = level
            self.use(self.lights.settings)

    def flip(self, flipped: bool) -> None:
        if flipped != self._flipped:
            self._flipped = flipped
            self._set_oled()

    def dress(self, cast: Names | None) -> None:
        """Take the players' names and colours."""
        if cast is not self.oled.cast:
            self.oled.cast = cast
            self.use(self.lights.settings)

    def flush(self) -> None:
        oled, port = self.oled, self._port
        self._send_lights()
        if elapsed(port.ticks(), self._tried) >= _RETRY_MS if self.missing else oled.touched:
            was_missing = self.missing
            self.missing = not port.show_oled(oled.pages, 255 if was_missing else oled.touched)
            oled.touched = 0
            self._tried = port.ticks()
            if self.missing != was_missing:
                self.lights.cells = bytearray(picture(_NO_OLED)) if self.missing else self.cells
                self._send_lights()
        if "key_lights" in port.parts:
            port.parts["key_lights"].show(self.lights)

    def _send_lights(self) -> None:
        self.lights.raw = b"" if self.missing or self.lights.asleep else self.raw
        self._port.show_lights(self.lights)

    def _set_oled(self) -> None:
        self._port.set_oled(self.lights.settings.sh1106, self._flipped, self.level)
        self.oled.touched = 255
