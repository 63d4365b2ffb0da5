"""A NeoPixel under each key, lit while that key does something. Each kind of key has a colour."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from glovebox_firmware.buttons import BACK, NAMES, OK, UP
from glovebox_firmware.draw.colours import BLUE, GREEN, RED, WHITE

if TYPE_CHECKING:
    from glovebox_firmware.draw.lights import Lights
    from glovebox_firmware.port import Port
    from glovebox_firmware.ports.parts.buses import Buses, Config


def wire_for(order: list[int], live: Iterable[int], palette: bytes) -> bytearray:
    """G, R and B for each key along the chain. The board's own colours bring its brightness and dimming."""
    wire = bytearray(3 * len(order))
    for button in live:
        if button in order:
            colour = BLUE if button < UP else GREEN if button == OK else RED if button == BACK else WHITE
            at, share = 3 * order.index(button), 4 if colour == WHITE else 2
            for channel in range(3):
                wire[at + channel] = palette[3 * colour + (1, 0, 2)[channel]] // share
    return wire


class KeyLights:
    def __init__(self, buses: Buses, config: Config) -> None:
        self._write = buses.strip(config["data"])
        self._order = [NAMES.index(name) for name in config["order"]]
        self.report = "%d key lights" % len(self._order)
        self.milliamps = 13 * len(self._order)  # at the highest brightness
        self._wire, self._palette, self._drawn = bytearray(), b"", -1

    def show(self, lights: Lights) -> None:
        if lights.drawn != self._drawn or lights.palette is not self._palette:
            self._drawn, self._palette = lights.drawn, lights.palette
            wire = wire_for(self._order, lights.live(), lights.palette)
            if wire != self._wire:
                self._wire = wire
                self._write(wire)


def attach(port: Port, buses: Buses, config: Config) -> KeyLights:
    return KeyLights(buses, config)
