"""Starts the travel board's extras. No other build loads this."""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Final

from glovebox_firmware import pins
from glovebox_firmware.supply import GuardedStore, Supply

if TYPE_CHECKING:
    from glovebox_firmware.port import Port
    from glovebox_firmware.ports.gpio import Gpio
    from glovebox_firmware.ports.oled import Oled

_CONTRAST: Final = 0x7F  # at full contrast a white screen takes some 200 mA
_FULL_SCALE_MV: Final = 6600  # twice 3.3 V, as each input is halved
_SAMPLES: Final = 8
_SETTLE_SECONDS = 0.005


def equip(port: Port, gpio: Gpio, oled: Oled) -> None:
    led_power, reset = gpio.output(pins.LED_POWER), gpio.output(pins.OLED_RESET)
    time.sleep(_SETTLE_SECONDS)
    reset(1)
    oled.bright = _CONTRAST

    def power_leds(on: bool) -> None:
        led_power(on)
        if on:
            time.sleep(_SETTLE_SECONDS)

    power_off = gpio.output(pins.POWER_OFF) if pins.POWER_OFF >= 0 else None

    def cut_cells() -> None:
        """A revision 1 board has nothing on this pin, so it stays asleep instead of switching off."""
        if power_off:
            power_off(1)
            time.sleep(_SETTLE_SECONDS)
            power_off(0)

    cells, usb = (_voltmeter(gpio.analog(pin)) for pin in (pins.CELLS_SENSE, pins.USB_SENSE))
    port.supply = Supply(cells, usb, power_leds, cut_cells)
    port.store = GuardedStore(port.store, port.supply)  # type: ignore[assignment]


def _voltmeter(read: Callable[[], int]) -> Callable[[], int]:
    return lambda: sum(read() for _ in range(_SAMPLES)) // _SAMPLES * _FULL_SCALE_MV >> 16
