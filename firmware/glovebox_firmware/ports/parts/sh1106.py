"""A 128x64 SH1106 OLED on SPI. `Oled` decides what to send, as it does for one on I2C."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from glovebox_firmware.ports.oled import Oled
from glovebox_firmware.ports.parts.four_wire import FourWire
from glovebox_firmware.ports.power import OLED_MA

if TYPE_CHECKING:
    from glovebox_firmware.port import Port
    from glovebox_firmware.ports.parts.buses import Buses, Config

_HZ: Final = 10_000_000


class _Driver(FourWire):
    """Has the methods of `oled.Driver` that an SH1106 needs."""

    buffer = bytearray(1024)

    def send(self, message: bytes | memoryview) -> None:
        """Takes I2C's framing off: a zero and commands, or three marked commands and then data."""
        if message[0]:
            self.command(bytes((message[1], message[3], message[5])))
            self.write(message[7:])
        else:
            self.command(message[1:])

    def release(self) -> None:
        """The bus is kept."""

    def contrast(self, contrast: int) -> None:
        self.command(bytes((0x81, contrast)))

    def rotate(self, upright: bool) -> None:
        self.command(b"\xc8\xa1" if upright else b"\xc0\xa0")

    def poweron(self) -> None:
        self.command(b"\xaf")

    def poweroff(self) -> None:
        self.command(b"\xae")


class _Screen(Oled):
    report = "OLED SH1106 on SPI"
    milliamps = OLED_MA

    def __init__(self, driver: _Driver) -> None:
        super().__init__(lambda _: driver)  # type: ignore[arg-type, return-value]
        self._sh1106 = 1

    def configure(self, sh1106: int, flipped: int, level: int) -> None:
        super().configure(1, flipped, level)

    def watch(self) -> None:
        """SPI cannot tell whether the display is there."""


def attach(port: Port, buses: Buses, config: Config) -> _Screen:
    return _Screen(_Driver(buses, config, _HZ))
