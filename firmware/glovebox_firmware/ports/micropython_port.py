"""Glovebox under MicroPython 1.24 or later."""

from __future__ import annotations

import gc
import io
import os
import sys
from collections.abc import Callable
from time import sleep_us, ticks_diff, ticks_ms, ticks_us  # type: ignore[attr-defined]
from typing import TYPE_CHECKING, Any, Final

from machine import PWM, Pin, disable_irq, enable_irq, idle
from neopixel import NeoPixel

from glovebox_engine import room
from glovebox_engine.edition import Edition
from glovebox_firmware import pins
from glovebox_firmware.port import TICKS_MASK
from glovebox_firmware.ports.board import BoardPort
from glovebox_firmware.ports.micropython_presses import InterruptPresses
from glovebox_firmware.saves.files import FileStore

if pins.OLED_SDA >= 0:
    from glovebox_firmware.ports.micropython_ssd1306 import Driver
    from glovebox_firmware.ports.oled import Oled

if TYPE_CHECKING:
    from glovebox_firmware.ports.gpio import Gpio

ERROR_FILE = "/glovebox-error.txt"
_SAVES = "/saves"
# High and low nanoseconds of a zero, then of a one. The stock zero is too long for newer WS2812Bs.
_TIMINGS = ((300, 950, 800, 450), (400, 850, 800, 450))
_LATCH_US: Final = 300
_MOST_LIVE: Final = 185_000  # bytes, with some to spare
_SMALL_HOLES: Final = 256
_LEAST_GARBAGE: Final = 16_000


class MicroPythonPort(BoardPort):
    _presses: InterruptPresses

    def __init__(self) -> None:
        room.reserve()
        # Left to fill the heap before collecting, the runtime would scatter what lasts all over it.
        heap = gc.mem_alloc() + gc.mem_free()  # type: ignore[attr-defined]
        gc.threshold(max(_LEAST_GARBAGE, heap - _MOST_LIVE))  # type: ignore[attr-defined]
        self._edition = Edition(self.runtime, heap)
        self._attach_parts()  # first, as MicroPython 1.24's SPI takes a pin that may be a button's
        self._pins = [Pin(number, Pin.IN, Pin.PULL_UP) if number >= 0 else None for number in pins.BUTTONS]
        if pins.LED_DATA >= 0:
            self._leds = NeoPixel(Pin(pins.LED_DATA, Pin.OUT, value=0), 0)
        if self.voiced:
            self._speaker = PWM(Pin(pins.SPEAKER), freq=1000, duty_u16=0)
        self._leds_sent = ticks_us()
        self._error_filed = False
        self._oled = self.parts.get("screen") or Oled(Driver)
        _settle_restore()
        self.store = FileStore(_SAVES)
        self._find_parts()
        self._armed = self.ticks()  # when every handler was last seen to be on
        held = sum(1 << button for button, pin in enumerate(self._pins) if pin and not pin.value())
        self._presses = InterruptPresses(held, self._armed)
        self._edge = _handler(self._presses, self._pins)
        self._interrupts = [(pin, self._arm(pin)) for pin in self._pins if pin]

    def edition(self) -> Edition:
        return self._edition

    def _arm(self, pin: Pin) -> Any:
        # Soft interrupts would wait behind a display write, in a queue of eight that one bounce can fill.
        return pin.irq(self._edge, Pin.IRQ_FALLING | Pin.IRQ_RISING, hard=True)

    def _buttons(self) -> InterruptPresses:
        # A handler shares the C stack with the app, and the runtime switches off one that finds it full.
        now = self.ticks()
        for pin, interrupt in self._interrupts:
            if not interrupt.trigger():
                state = disable_irq()
                self._arm(pin)
                self._presses.unheard(self._pins.index(pin), not pin.value(), self._armed, self.ticks())
                enable_irq(state)
        self._armed = now
        return self._presses

    def _nap(self, ms: int) -> None:
        waiting, start = self._presses.waiting, ticks_ms()
        while not waiting() and ticks_diff(ticks_ms(), start) < ms:
            idle()  # until any interrupt, or for 1 ms

    def _pulse(self, hertz: int, duty: int) -> None:
        if hertz:
            self._speaker.freq(hertz)
        self._speaker.duty_u16(duty)

    def _gpio(self) -> Gpio:
        from glovebox_firmware.ports import micropython_gpio

        return micropython_gpio

    def _grounded(self, number: int) -> bool:
        return not Pin(number, Pin.IN, Pin.PULL_UP).value()

    def log(self, error: Exception) -> None:
        self._error = error
        sys.print_exception(error)  # type: ignore[attr-defined]

    def _trace(self, error: Exception) -> str:
        text = io.StringIO()
        sys.print_exception(error, text)  # type: ignore[attr-defined]
        return text.getvalue()

    def tidy(self) -> None:
        super().tidy()
        # The runtime seeks every block from the lowest hole up, and moves that start on only as it fills
        # holes of 16 bytes. Filling them now, with nobody waiting, takes some 4 ms off the next press.
        for hole in range(0 if self._presses.waiting() else _SMALL_HOLES):
            _ = (hole,)
        # One write for each power-on at most, so that an error that repeats cannot wear the flash.
        if self._error and not self._error_filed and (not self.supply or self.supply.may_write()):
            self._error_filed = True
            self.saving(True)
            _replace(ERROR_FILE, self._trace(self._error))
            self.saving(False)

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


def _handler(presses: InterruptPresses, buttons: list[Pin | None]) -> Callable[[Pin], None]:
    """It must not look in the port, whose attributes cannot be found while a new one is being added."""

    def edge(pin: Pin) -> None:
        presses.edge(buttons.index(pin), not pin.value(), ticks_ms())

    return edge


def _settle_restore() -> None:
    """A restore that lost power leaves its folder behind, perhaps with the box's own saves in it."""
    try:
        os.stat("/glovebox-restore")
        from glovebox_firmware.ports import micropython_restore

        micropython_restore.tidy()
    except OSError:
        pass  # nearly always there is no such folder, and storage that fails is for the saves to report


def _replace(path: str, text: str) -> None:
    """Write a file unless it holds this text already. Storage that fails is for the saves to report."""
    try:
        with open(path, "a+") as file:
            file.seek(0)
            same = file.read(len(text) + 1) == text
        if not same:
            with open(path, "w") as file:
                file.write(text)
    except (OSError, UnicodeError):
        pass


def main() -> None:
    MicroPythonPort().play()
