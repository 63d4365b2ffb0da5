"""Buses under CircuitPython, as `buses.Buses` describes them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import busio
import digitalio
import displayio
import pwmio
from neopixel_write import neopixel_write

from glovebox_firmware.ports.board import I2C_HZ
from glovebox_firmware.ports.circuitpython_gpio import output, pin_of  # noqa: F401

if TYPE_CHECKING:
    from glovebox_firmware.ports.parts.buses import Config, Pwm, Write

displayio.release_displays()  # a board's own build has its console on the screen


def pwm(number: int) -> Pwm:
    pin = pwmio.PWMOut(pin_of(number), variable_frequency=True)

    def drive(hertz: int, duty: int) -> None:
        pin.frequency, pin.duty_cycle = hertz, duty

    return drive


def spi(config: Config, hertz: int) -> Any:
    bus = busio.SPI(pin_of(config["sck"]), pin_of(config["mosi"]))
    bus.try_lock()
    bus.configure(baudrate=hertz)
    return bus.write


def i2c(config: Config, address: int) -> Write:
    bus = None

    def write(data: Any) -> None:
        nonlocal bus
        if not bus:
            try:
                bus = busio.I2C(pin_of(config["scl"]), pin_of(config["sda"]), frequency=I2C_HZ)
            except RuntimeError:  # no pull-ups, which come with the part
                raise OSError
            bus.try_lock()
        try:
            bus.writeto(address, data)
        except OSError:
            bus.deinit()  # opening it checks the pull-ups at once, and a write without them takes a second
            bus = None
            raise

    return write


def strip(number: int) -> Write:
    pin = digitalio.DigitalInOut(pin_of(number))
    pin.switch_to_output(False)
    return lambda data: neopixel_write(pin, data)
