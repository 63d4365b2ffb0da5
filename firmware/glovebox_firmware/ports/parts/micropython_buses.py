"""Buses under MicroPython, as `buses.Buses` describes them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import machine
from machine import Pin

from glovebox_firmware.ports.board import I2C_HZ
from glovebox_firmware.ports.micropython_gpio import output  # noqa: F401

if TYPE_CHECKING:
    from glovebox_firmware.ports.parts.buses import Config, Pwm, Write

_WS2812_NS = (300, 950, 800, 450)


def pwm(number: int) -> Pwm:
    pin = machine.PWM(Pin(number), freq=1000, duty_u16=0)

    def drive(hertz: int, duty: int) -> None:
        pin.freq(hertz)
        pin.duty_u16(duty)

    return drive


def spi(config: Config, hertz: int) -> Any:
    machine.freq(machine.freq(), machine.freq())  # the buses' clock starts at 48 MHz, and SPI gets half
    return machine.SPI(
        config["bus"], hertz, sck=Pin(config["sck"]), mosi=Pin(config["mosi"]), miso=None
    ).write


def i2c(config: Config, address: int) -> Write:
    bus = machine.I2C(config["bus"], sda=Pin(config["sda"]), scl=Pin(config["scl"]), freq=I2C_HZ)
    return lambda data: bus.writeto(address, data)


def strip(number: int) -> Write:
    pin = Pin(number, Pin.OUT, value=0)
    return lambda data: machine.bitstream(pin, 0, _WS2812_NS, data)
