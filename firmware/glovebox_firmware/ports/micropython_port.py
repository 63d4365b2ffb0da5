"""Glovebox under MicroPython 1.24 or later."""

from __future__ import annotations

import sys
from time import sleep_us, ticks_diff, ticks_ms, ticks_us  # type: ignore[attr-defined]
from typing import Final

from machine import I2C, Pin, idle
from neopixel import NeoPixel
from ssd1306 import SSD1306_I2C

from glovebox_firmware import pins
from glovebox_firmware.port import TICKS_MASK
from glovebox_firmware.ports.board import I2C_HZ, BoardPort
from glovebox_firmware.ports.oled import Oled
from glovebox_firmware.ports.presses import Presses
from glovebox_firmware.saves.files import FileStore

# High and low nanoseconds of a zero, then of a one. The stock zero is too long for newer WS2812Bs.
_TIMINGS = ((300, 950, 800, 450), (400, 850, 800, 450))
_LATCH_US: Final = 300


class _Driver(SSD1306_I2C):  # type: ignore[misc]
    def __init__(self, address: int) -> None:
        bus = I2C(pins.OLED_I2C, sda=Pin(pins.OLED_SDA), scl=Pin(pins.OLED_SCL), freq=I2C_HZ)
        super().__init__(128, 64, bus, addr=address)

    def init_display(self) -> None:
        """Left for `start_ssd1306`, as the chip may be an SH1106."""

    def show(self) -> None:
        """The stock start-up ends by sending a blank frame, which takes 24 ms."""

    def start_ssd1306(self) -> None:
        super().init_display()

    def send(self, message: bytes | memoryview) -> None:
        self.i2c.writeto(self.addr, message)

    def release(self) -> None:
        """MicroPython's bus needs no closing."""


class MicroPythonPort(BoardPort):
    def __init__(self) -> None:
        self._pins = [Pin(number, Pin.IN, Pin.PULL_UP) for number in pins.BUTTONS]
        self._leds = NeoPixel(Pin(pins.LED_DATA, Pin.OUT, value=0), 0)
        self._leds_sent = ticks_us()
        self._oled = Oled(_Driver)
        self.store = FileStore("/saves")
        held = sum(1 << button for button, pin in enumerate(self._pins) if not pin.value())
        self._presses = Presses(held, self.ticks())
        for pin in self._pins:
            # Soft interrupts would wait behind a display write, in a queue of eight that one bounce can fill.
            pin.irq(self._edge, Pin.IRQ_FALLING | Pin.IRQ_RISING, hard=True)

    def _edge(self, pin: Pin) -> None:
        self._presses.edge(self._pins.index(pin), not pin.value(), ticks_ms())

    def _nap(self, ms: int) -> None:
        waiting, start = self._presses.waiting, ticks_ms()
        while not waiting() and ticks_diff(ticks_ms(), start) < ms:
            idle()  # until any interrupt, or for 1 ms

    def log(self, error: Exception) -> None:
        sys.print_exception(error)  # type: ignore[attr-defined]

    def ticks(self) -> int:
        now: int = ticks_ms()
        return now & TICKS_MASK

    def show_leds(self, wire: bytearray, stock_timing: int) -> None:
        # The driver leaves no gap, and without one the LEDs would take two frames for one long one.
        if 0 <= ticks_diff(ticks_us(), self._leds_sent) < _LATCH_US:
            sleep_us(_LATCH_US)
        self._leds.buf, self._leds.timing = wire, _TIMINGS[stock_timing]
        self._leds.write()
        self._leds_sent = ticks_us()


def main() -> None:
    MicroPythonPort().play()
