"""micropython-lib's SSD1306 driver, with the methods of `oled.Driver`."""

from __future__ import annotations

from machine import I2C, Pin
from ssd1306 import SSD1306_I2C

from glovebox_firmware import pins
from glovebox_firmware.ports.board import I2C_HZ


class Driver(SSD1306_I2C):  # type: ignore[misc]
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
