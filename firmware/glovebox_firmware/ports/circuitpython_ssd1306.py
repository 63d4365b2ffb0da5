"""Adafruit's SSD1306 driver, with the methods of `oled.Driver`."""

from __future__ import annotations

import sys

import busio
import microcontroller

from glovebox_firmware import pins
from glovebox_firmware.ports import circuitpython_framebuf
from glovebox_firmware.ports.board import I2C_HZ

sys.modules["framebuf"] = circuitpython_framebuf
from adafruit_ssd1306 import SSD1306_I2C  # noqa: E402


class Driver(SSD1306_I2C):  # type: ignore[misc]
    def __init__(self, address: int) -> None:
        # Opening the bus checks for the module's pull-ups at once. A write without them can take a second.
        scl, sda = (getattr(microcontroller.pin, "GPIO%d" % at) for at in (pins.OLED_SCL, pins.OLED_SDA))
        self._bus = busio.I2C(scl, sda, frequency=I2C_HZ)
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
