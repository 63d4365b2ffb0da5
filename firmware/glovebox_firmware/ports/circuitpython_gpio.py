"""Single pins under CircuitPython, as `gpio.Gpio` describes them."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import analogio
import digitalio
import microcontroller


def pin_of(number: int) -> microcontroller.Pin:
    return getattr(microcontroller.pin, "GPIO%d" % number)


def output(number: int) -> Callable[[int], None]:
    pin = digitalio.DigitalInOut(pin_of(number))
    pin.switch_to_output(False)
    return lambda level: setattr(pin, "value", level)


def analog(number: int) -> Callable[[], int]:
    pin = analogio.AnalogIn(pin_of(number))
    return lambda: int(pin.value)


class _Line:
    def __init__(self, number: int) -> None:
        self.pin = digitalio.DigitalInOut(pin_of(number))
        self(1)

    def __call__(self, level: int) -> None:
        if level:
            self.pin.switch_to_input(digitalio.Pull.UP)
        else:
            self.pin.switch_to_output(False)

    def value(self) -> int:
        return int(self.pin.value)


def line(number: int) -> _Line:
    return _Line(number)


def free(line: Any) -> None:
    line.pin.deinit()
