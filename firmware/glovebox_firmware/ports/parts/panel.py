"""NeoPixels whose wiring the profile gives, so that set-up has nothing to ask."""

from __future__ import annotations

from typing import TYPE_CHECKING

from glovebox_firmware.ports.neopixels import NeoPixels
from glovebox_firmware.ports.parts import spare_ma
from glovebox_firmware.ports.power import CHANNEL_MA, DARK_LED_MA
from glovebox_firmware.saves.settings import ORDERS, Settings

if TYPE_CHECKING:
    from glovebox_firmware.draw.lights import Lights
    from glovebox_firmware.port import Port
    from glovebox_firmware.ports.parts.buses import Buses, Config


class Panel(NeoPixels):
    swappable = True  # the self-test offers to swap red and green

    def __init__(self, port: Port, config: Config) -> None:
        super().__init__(port.show_leds, None)
        count = config["width"] * config["height"]
        self.report = "NeoPixels %dx%d %s" % (config["width"], config["height"], config["order"])
        self._most = (spare_ma(port) - count * DARK_LED_MA) * 255 // CHANNEL_MA
        self._built = built = Settings()
        built.confirmed, built.panel, built.zigzag = 1, config["width"] == 16, config["zigzag"]
        self._order = config["order"]

    def _configure(self, lights: Lights, settings: Settings) -> None:
        order = self._order
        if settings.swapped:  # makers change the LEDs that they fit, and their documents disagree
            order = "".join(["G" if colour == "R" else "R" if colour == "G" else colour for colour in order])
        self._built.order = ORDERS.index(order)
        super()._configure(lights, self._built)
        self._limit = self._most


def attach(port: Port, buses: Buses, config: Config) -> Panel:
    return Panel(port, config)
