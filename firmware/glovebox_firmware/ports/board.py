"""What the two runtimes' ports have in common."""

from __future__ import annotations

import gc
import os
from collections.abc import Callable
from typing import TYPE_CHECKING, Final

import glovebox_engine
from glovebox_firmware import VERSION, buttons, pins
from glovebox_firmware.port import TICKS_MASK, Port, elapsed

if TYPE_CHECKING:
    from glovebox_firmware.ports.gpio import Gpio
    from glovebox_firmware.ports.oled import Oled
    from glovebox_firmware.ports.presses import Presses

I2C_HZ: Final = 400_000
_WATCH_MS: Final = 250
_HALF: Final = 32768
_QUIET: Final = 2  # times the pitch, this duty makes pulses of 30 microseconds
TABLES = glovebox_engine.__file__.rsplit("__init__", 1)[0] + "tables/"


class BoardPort(Port):
    """A subclass sets `store`, `_oled` and `_presses`, and supplies what is not implemented here."""

    _oled: Oled
    notice: tuple[str, str] | None = None  # for `news` to give
    _presses: Presses
    _amplifier: Callable[[int], None] | None = None
    _watched = 0
    _oled_tried = False
    _oled_fault = ""  # why the slow driver is in use
    _error: Exception | None = None  # the last that `log` was given

    def _gpio(self) -> Gpio:
        """Loaded only when it is wanted, as an ordinary box never needs it."""
        raise NotImplementedError

    def _grounded(self, number: int) -> bool:
        """Whether something holds this pin low."""
        raise NotImplementedError

    def _trace(self, error: Exception) -> str:
        raise NotImplementedError

    def _nap(self, ms: int) -> None:
        """Sleep for this long at most, and for no more than a few milliseconds after a press."""
        raise NotImplementedError

    def _buttons(self) -> Presses:
        """`_presses`, brought up to date."""
        raise NotImplementedError

    def _pulse(self, hertz: int, duty: int) -> None:
        """Set the speaker's PWM. `duty` is out of 65535, and with no `hertz` the rate stays as it is."""
        raise NotImplementedError

    def _watch(self) -> None:
        """Called four times a second while idle."""
        self._oled.watch()

    def _attach_parts(self) -> None:
        self.voiced = pins.SPEAKER >= 0
        if pins.AMPLIFIER >= 0:
            self._amplifier = self._gpio().output(pins.AMPLIFIER)
        if pins.PARTS:
            from glovebox_firmware.ports.parts import attach_all

            attach_all(self)

    def _find_parts(self) -> None:
        self.fitted = sum(1 << button for button, number in enumerate(pins.BUTTONS) if number >= 0)
        if pins.TRAVEL_STRAP >= 0 and self._grounded(pins.TRAVEL_STRAP):
            from glovebox_firmware.ports import travel

            travel.equip(self, self._gpio(), self._oled)

    def play(self) -> None:
        if self.held() >> buttons.BACK & 1 and not self.restarted:
            print("BACK was held at power-on, so Glovebox has not started.")
            from glovebox_firmware.ports.skipped import explain

            explain(self)
            return
        try:
            from glovebox_firmware.app import App

            app = App(self)
            app.step()
            found = [part.report for part in self.parts.values()]
            if "screen" not in self.parts:
                where = "at 0x%02X" % self._oled.address if self._oled.address else "missing"
                found.append("OLED " + (self._oled_fault or where))
            print("Glovebox %s is ready: %s" % (VERSION, ", ".join(sorted(found))))
            app.run()
        except KeyboardInterrupt:
            if self._error:
                print("Glovebox's last error:\n%sEnd of error." % self._trace(self._error))
            raise
        except Exception as error:
            self._error = error
            self.tidy()
            raise
        finally:
            self.tone(0, False)  # MicroPython would leave it sounding

    def tone(self, hertz: int, loud: bool) -> None:
        """The PWM stays open, and rests with its pin low. Stopped, it could leave the pin high."""
        if self.voiced:
            self._pulse(hertz, _HALF if loud and hertz else hertz * _QUIET)
            if self._amplifier:
                self._amplifier(hertz > 0)

    def news(self) -> tuple[str, str] | None:
        source = self.supply if self.supply and self.supply.notice else self
        notice, source.notice = source.notice, None
        return notice

    def entropy(self) -> int:
        noise = os.urandom(4)
        return noise[0] << 22 | noise[1] << 14 | noise[2] << 6 | noise[3] >> 2

    def next_press(self) -> int:
        return self._buttons().take()

    def held(self) -> int:
        return self._buttons().held

    def wait(self, ms: int) -> None:
        start = now = self.ticks()
        while elapsed(now, start) < ms and not self._buttons().waiting():
            if (now - self._watched) & TICKS_MASK >= _WATCH_MS:
                self._watched = now
                self._watch()
            self._nap(min(ms - elapsed(now, start), _WATCH_MS))
            now = self.ticks()

    def saving(self, begins: bool) -> None:
        self._buttons().saving(begins, self.ticks())

    def tidy(self) -> None:
        if not self._buttons().waiting():  # a collection would hold up the answer by some 15 ms
            gc.collect()

    def set_oled(self, sh1106: int, flipped: int, level: int) -> None:
        self._oled.configure(sh1106, flipped, level)

    def show_oled(self, pages: list[bytearray], touched: int) -> bool:
        shown = self._oled.show(pages, touched)
        if not (shown or self._oled_tried):
            from glovebox_firmware.ports import slow_oled

            self._oled_fault, self.notice = slow_oled.take_over(self._oled, self._gpio(), bool(self.supply))
            shown = bool(self._oled_fault) and self._oled.show(pages, touched)
        self._oled_tried = True
        return shown

    def read_table(self, name: str, offset: int, into: bytearray) -> None:
        with open(TABLES + name, "rb") as table:
            table.seek(offset)
            if table.readinto(into) != len(into):
                raise OSError(name + " is cut short")
