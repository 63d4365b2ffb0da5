"""Drives an OLED that the I2C controller cannot, by moving its two lines one bit at a time.

The controller gives up on a module that never acknowledges, and CircuitPython refuses a bus with no pull-ups.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from glovebox_engine.phrases import tr
from glovebox_firmware.pins import OLED_ADDRESSES, OLED_SCL, OLED_SDA

if TYPE_CHECKING:
    from glovebox_firmware.ports.gpio import Gpio, Line
    from glovebox_firmware.ports.oled import Oled

# Off, clock, 64 rows, no offset, line 0, charge pump, row wiring, precharge, VCOM, show memory, not inverted.
_START = b"\x00\xae\xd5\x80\xa8\x3f\xd3\x00\x40\x8d\x14\xda\x12\xd9\xf1\xdb\x30\xa4\xa6"
_BITS = (128, 64, 32, 16, 8, 4, 2, 1)
_ADVICE = tr("The screen is slow, as it has no pull-ups. Join SDA and SCL each to 3V3 with a 4.7k resistor.")


def take_over(oled: Oled, gpio: Gpio, built_in: bool) -> tuple[str, tuple[str, str] | None]:
    """Drive the OLED from now on, if it answers or is built in. Gives its fault, or "", and any notice."""
    scl, sda = gpio.line(OLED_SCL), gpio.line(OLED_SDA)
    driver = _SlowDriver(scl, sda)
    found = len(driver.answered) == 1  # a data line that is shorted to ground seems to answer everywhere
    if not (found or built_in):
        gpio.free(scl)
        gpio.free(sda)
        return "", None
    oled.open_driver = lambda _: driver
    return ("no pull-ups", (tr("Wiring"), _ADVICE)) if found else ("not answering", None)


class _SlowDriver:
    """Has the methods of `oled.Driver`. If no address `answered`, it writes to the usual one unheeding."""

    def __init__(self, scl: Line, sda: Line) -> None:
        self.buffer = bytearray(1024)
        self._scl, self._sda = scl, sda
        self.answered = [address for address in OLED_ADDRESSES if self._probe(address)]
        self._address = bytes(((self.answered or OLED_ADDRESSES)[0] << 1,))

    def _probe(self, address: int) -> bool:
        self._sda(0)
        self._write(bytes((address << 1,)))
        acknowledged = not self._sda.value()
        self._stop()
        return acknowledged

    def send(self, message: bytes | memoryview) -> None:
        self._sda(0)
        self._write(self._address)
        self._write(message)
        self._stop()

    def _write(self, data: bytes | memoryview) -> None:
        """Leaves the clock high and the data line free, in the last byte's acknowledgement."""
        scl, sda = self._scl, self._sda
        for byte in data:
            level = -1
            for bit in _BITS:
                scl(0)
                if (byte & bit > 0) != level:
                    level = byte & bit > 0
                    sda(level)
                scl(1)
            scl(0)
            sda(1)
            scl(1)

    def _stop(self) -> None:
        self._scl(0)
        self._sda(0)
        self._scl(1)
        self._sda(1)

    def start_ssd1306(self) -> None:
        self.send(_START)

    def release(self) -> None:
        """The lines are kept until the power goes."""

    def contrast(self, contrast: int) -> None:
        self.send(bytes((0, 0x81, contrast)))

    def rotate(self, upright: bool) -> None:
        self.send(bytes((0, 0xC0 | upright << 3, 0xA0 | upright)))

    def poweron(self) -> None:
        self.send(b"\x00\xaf")

    def poweroff(self) -> None:
        self.send(b"\x00\xae")
