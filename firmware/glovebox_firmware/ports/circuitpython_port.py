"""Glovebox under CircuitPython 9 or later."""

from __future__ import annotations

import sys
import time
import traceback
from typing import Final

import board
import busio
import digitalio
import keypad
import microcontroller
import supervisor
from neopixel import NeoPixel

from glovebox_firmware import pins
from glovebox_firmware.ports import circuitpython_framebuf
from glovebox_firmware.ports.board import I2C_HZ, BoardPort
from glovebox_firmware.ports.oled import Oled
from glovebox_firmware.ports.presses import Presses
from glovebox_firmware.saves.nvm import NvmStore

sys.modules["framebuf"] = circuitpython_framebuf
from adafruit_ssd1306 import SSD1306_I2C  # noqa: E402

_SCAN_SECONDS = 0.002
_NAP_MS: Final = 4  # `sleep` spins through its last millisecond, so much shorter naps never rest


def _pin(number: int) -> microcontroller.Pin:
    return getattr(board, "GP%d" % number)


class _Driver(SSD1306_I2C):  # type: ignore[misc]
    def __init__(self, address: int) -> None:
        # Opening the bus checks for the module's pull-ups at once. A write without them can take a second.
        self._bus = busio.I2C(_pin(pins.OLED_SCL), _pin(pins.OLED_SDA), frequency=I2C_HZ)
        try:
            super().__init__(128, 64, self._bus, addr=address)
        except Exception:
            self.release()
            raise

    def init_display(self) -> None:
        """Left for `start_ssd1306`, as the chip may be an SH1106. The driver has just switched it on."""
        self.poweroff()

    def show(self) -> None:
        """The stock start-up ends by sending a blank frame, which takes 24 ms."""

    def start_ssd1306(self) -> None:
        super().init_display()

    def send(self, message: bytes | memoryview) -> None:
        with self.i2c_device as device:
            device.write(message)

    def release(self) -> None:
        self._bus.deinit()


class CircuitPythonPort(BoardPort):
    runtime = "circuitpython"

    def __init__(self) -> None:
        self._presses = Presses(0, self.ticks())
        self._event = keypad.Event()
        self._start_keys()
        self._leds = NeoPixel(_pin(pins.LED_DATA), 1, auto_write=False)
        self._oled = Oled(_Driver)
        self.store = NvmStore(microcontroller.nvm)

    def _start_keys(self) -> None:
        # Versions differ on whether `keypad` reports a key that is down when it starts, so look first.
        wired, held = [_pin(number) for number in pins.BUTTONS], 0
        for button, pin in enumerate(wired):
            with digitalio.DigitalInOut(pin) as contact:
                contact.switch_to_input(digitalio.Pull.UP)
                held |= (not contact.value) << button
        self._keys = keypad.Keys(wired, value_when_pressed=False, interval=_SCAN_SECONDS, max_events=96)
        self._presses.held = held

    def _buttons(self) -> Presses:
        events, event = self._keys.events, self._event
        while events.get_into(event):
            self._presses.edge(event.key_number, event.pressed, event.timestamp)
        if events.overflowed:  # a lost release would leave an arrow repeating for ever
            self._keys.deinit()
            self._start_keys()
        return self._presses

    def _nap(self, ms: int) -> None:
        time.sleep(min(ms, _NAP_MS) / 1000)

    def log(self, error: Exception) -> None:
        traceback.print_exception(error)

    def ticks(self) -> int:
        now: int = supervisor.ticks_ms()
        return now

    def show_leds(self, wire: bytearray, stock_timing: int) -> None:
        # The driver's own `show` ends in this call, after a copy that would fix the length of the chain.
        # CircuitPython has one timing, with a short zero, and keeps the latch gap itself.
        self._leds._transmit(wire)


def main() -> None:
    CircuitPythonPort().play()
