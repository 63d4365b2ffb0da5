"""Glovebox under CircuitPython 9 or later."""

from __future__ import annotations

import gc
import os
import sys
import time
import traceback
from typing import TYPE_CHECKING, Final

import digitalio
import keypad
import microcontroller
import pwmio
import supervisor
from neopixel_write import neopixel_write

from glovebox_engine.edition import Edition
from glovebox_firmware import pins
from glovebox_firmware.port import AT_HOME, IN_GAME, NO_ROOM
from glovebox_firmware.ports.board import TABLES, BoardPort
from glovebox_firmware.ports.presses import Presses
from glovebox_firmware.saves.nvm import NvmStore

if pins.OLED_SDA >= 0:
    from glovebox_firmware.ports.circuitpython_ssd1306 import Driver
    from glovebox_firmware.ports.oled import Oled

if TYPE_CHECKING:
    from glovebox_firmware.ports.gpio import Gpio

_RECEIPT = "/glovebox_firmware/installed.txt"  # an update writes it last
_INTO_GAME = "/glovebox_firmware/ports/circuitpython_resume.py"
_COMPILING: Final = 40_000  # the heap that goes on compiling at import, and on names that are never freed
# What the idle heap may grow by before a restart, on a Pico: on the way into a game, home, or to a result.
_PICO_HEAP: Final = 156_000
_SPARE_IN_GAME: Final = 5_000  # setting a game up takes 4,500
_SPARE_AT_HOME: Final = 8_000  # from where the coach's lessons must still fit
_SPARE: Final = 16_000
_ROOMY: Final = 61_000  # with this much free, the fullest game fits however the heap has grown
_CROWDED: Final = 24_000  # after a new log, compiling a screen of the pause menu can fail with less free
_SHORT: Final = 14_500  # and with less than this it can fail at any time
_SCAN_SECONDS = 0.002
_NAP_MS: Final = 4  # `sleep` spins through its last millisecond, so much shorter naps never rest


def _pin(number: int) -> microcontroller.Pin:
    return getattr(microcontroller.pin, "GPIO%d" % number)  # `board` has other names on every board


def _stat(path: str) -> object:
    try:
        return os.stat(path)
    except OSError:
        return None


def _free() -> int:
    gc.collect()
    free: int = gc.mem_free()  # type: ignore[attr-defined]
    return free


class CircuitPythonPort(BoardPort):
    runtime = "circuitpython"
    _least = 0  # the heap in use at the first `make_room`
    _asked = 0  # how often the app has gone home or into a game
    _heap = 0  # its size, once the app has asked for the edition
    _restarting = False
    _ran_out = False  # of memory, so that what failed is tried again in a fresh heap

    def __init__(self, place: int = AT_HOME) -> None:
        if supervisor.runtime.run_reason == supervisor.RunReason.SUPERVISOR_RELOAD:
            self.restarted = place
        self._wired = [button for button, number in enumerate(pins.BUTTONS) if number >= 0]
        self._event = keypad.Event()
        self._presses = Presses(self._start_keys(), self.ticks())
        if pins.LED_DATA >= 0:
            # The driver readies the pin, and on some boards the LEDs' supply. Its 2 KB are then given back.
            from neopixel import NeoPixel

            self._leds = NeoPixel(_pin(pins.LED_DATA), 1, auto_write=False).pin
            del sys.modules["neopixel"]
        self._installed = _stat(_RECEIPT)
        self._attach_parts()
        if self.voiced:
            self._speaker = pwmio.PWMOut(_pin(pins.SPEAKER), variable_frequency=True)
        self._oled = self.parts.get("screen") or Oled(Driver)
        self.store = NvmStore(microcontroller.nvm)
        self._find_parts()

    def edition(self) -> Edition:
        if not self._heap:
            from glovebox_firmware.ports import circuitpython_heap

            circuitpython_heap.enlarge_table_of_names()
            self._heap = circuitpython_heap.size()
        return Edition(self.runtime, self._heap - _COMPILING)

    def play(self) -> None:
        # A computer touches the drive whenever it likes, and each touch would restart the game.
        supervisor.runtime.autoreload = False
        try:
            super().play()
        finally:
            supervisor.runtime.autoreload = True
            if not self._restarting:
                supervisor.set_next_code_file(None)

    def make_room(self, place: int) -> None:
        """CircuitPython keeps every name that it has compiled, and only a restart gives their memory back."""
        gc.collect()
        used: int = gc.mem_alloc()  # type: ignore[attr-defined]
        self._least = self._least or used
        spare = _SPARE_IN_GAME if place == IN_GAME else _SPARE_AT_HOME if place == AT_HOME else _SPARE
        spare += (self._heap - _PICO_HEAP) // 2
        try:
            # The runtime keeps the next file's name outside the heap, and a game's heap can grow to take all
            # that room. So the name is set on the way into every game, and a later call reuses its bytes.
            supervisor.set_next_code_file(None if place == AT_HOME else _INTO_GAME)
        except MemoryError:
            pass  # a restart then comes back at home
        self._asked += place != NO_ROOM
        worn = self._ran_out or used - self._least > max(spare, _SPARE_IN_GAME) and _free() < _ROOMY
        # A fresh heap has larger holes. If the game was the first thing opened, this one was fresh.
        if self._asked > 1 if place == NO_ROOM else worn:
            self._restarting = True
            supervisor.reload()

    def is_crowded(self) -> bool:
        return _free() < _CROWDED

    def is_short(self) -> bool:
        return _free() < _SHORT

    def _watch(self) -> None:
        super()._watch()
        if supervisor.runtime.usb_connected and _stat(_RECEIPT) not in (self._installed, None):
            supervisor.reload()

    def _start_keys(self) -> int:
        """Gives the buttons that are down."""
        # Versions differ on whether `keypad` reports a key that is down when it starts, so look first.
        held = sum(self._grounded(pins.BUTTONS[button]) << button for button in self._wired)
        wired = [_pin(pins.BUTTONS[button]) for button in self._wired]
        self._keys = keypad.Keys(wired, value_when_pressed=False, interval=_SCAN_SECONDS, max_events=96)
        return held

    def _buttons(self) -> Presses:
        events, event = self._keys.events, self._event
        while events.get_into(event):
            self._presses.edge(self._wired[event.key_number], event.pressed, event.timestamp)
        if events.overflowed:  # a lost release would leave an arrow repeating for ever
            self._keys.deinit()
            self._presses.restart(self._start_keys(), self.ticks())
        return self._presses

    def _nap(self, ms: int) -> None:
        time.sleep(min(ms, _NAP_MS) / 1000)

    def _pulse(self, hertz: int, duty: int) -> None:
        if hertz:
            self._speaker.frequency = hertz
        self._speaker.duty_cycle = duty

    def _gpio(self) -> Gpio:
        from glovebox_firmware.ports import circuitpython_gpio

        return circuitpython_gpio

    def _grounded(self, number: int) -> bool:
        with digitalio.DigitalInOut(_pin(number)) as contact:
            contact.switch_to_input(digitalio.Pull.UP)
            return not contact.value

    def log(self, error: Exception) -> None:
        self._error, self._ran_out = error, isinstance(error, MemoryError)
        traceback.print_exception(error)

    def _trace(self, error: Exception) -> str:
        return "".join(traceback.format_exception(error))

    def ticks(self) -> int:
        now: int = supervisor.ticks_ms()
        return now

    def read_table(self, name: str, offset: int, into: bytearray) -> None:
        path = TABLES + name + ".z.bin"
        if _stat(path):
            from glovebox_firmware.ports.circuitpython_tables import read_deflated

            read_deflated(path, offset, into)
        else:
            super().read_table(name, offset, into)

    def show_leds(self, wire: bytearray, stock_timing: int) -> None:
        # The driver's own `show` ends in this call, after a copy that would fix the length of the chain.
        # CircuitPython has one timing, with a short zero, and keeps the latch gap itself.
        neopixel_write(self._leds, wire)


def main() -> None:
    CircuitPythonPort().play()
