"""A display on SPI, whose `dc` pin tells commands from data."""

from __future__ import annotations

import time
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from glovebox_firmware.ports.parts.buses import Buses, Config

_RESET_SECONDS = 0.001


class FourWire:
    def __init__(self, buses: Buses, config: Config, hertz: int) -> None:
        """Resets the display."""
        self.write = buses.spi(config, hertz)  # data, for the last command
        self._is_data, self._deselect = buses.output(config["dc"]), buses.output(config["cs"])
        reset = buses.output(config["reset"])
        time.sleep(_RESET_SECONDS)
        reset(1)
        time.sleep(_RESET_SECONDS)

    def command(self, codes: bytes | memoryview) -> None:
        self._deselect(1)  # the display then counts bits afresh, so that noise on the clock does not last
        self._is_data(0)
        self._deselect(0)
        self.write(codes)
        self._is_data(1)
