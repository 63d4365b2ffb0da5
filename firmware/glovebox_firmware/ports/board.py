"""What the two runtimes' ports have in common."""

from __future__ import annotations

import gc
import os
from typing import TYPE_CHECKING, Final

import glovebox_engine
from glovebox_firmware import buttons
from glovebox_firmware.port import TICKS_MASK, Port, elapsed

if TYPE_CHECKING:
    from glovebox_firmware.ports.oled import Oled
    from glovebox_firmware.ports.presses import Presses

I2C_HZ: Final = 400_000
_WATCH_MS: Final = 250
_TABLES = glovebox_engine.__file__.rsplit("__init__", 1)[0] + "tables/"


class BoardPort(Port):
    """A subclass sets `store`, `_oled` and `_presses`, and supplies `ticks`, `show_leds` and `_nap`."""

    _oled: Oled
    _presses: Presses
    _watched = 0

    def _nap(self, ms: int) -> None:
        """Sleep for this long at most, and for no more than a few milliseconds after a press."""
        raise NotImplementedError

    def _buttons(self) -> Presses:
        """`_presses`, brought up to date."""
        return self._presses

    def play(self) -> None:
        if self.held() >> buttons.BACK & 1:
            print("BACK was held at power-on, so Glovebox has not started.")
            return
        from glovebox_firmware.app import App

        App(self).run()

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
                self._oled.watch()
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
        return self._oled.show(pages, touched)

    def read_table(self, name: str, offset: int, into: bytearray) -> None:
        with open(_TABLES + name, "rb") as table:
            table.seek(offset)
            if table.readinto(into) != len(into):
                raise OSError(name + " is cut short")
