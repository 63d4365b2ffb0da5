"""Presses as the app wants them: a held arrow repeats, and none chooses on a screen that nobody has seen."""

from __future__ import annotations

from typing import Final

from glovebox_firmware.buttons import NONE, OK, RIGHT, UP
from glovebox_firmware.port import Port, elapsed

EARLY: Final = -2  # a press that came too soon to be meant
SEEING_MS: Final = 300  # longer than a double tap, and shorter than it takes to read and choose
_FIRST_REPEAT_MS: Final = 450
_NEXT_REPEAT_MS: Final = 130
_STUCK_MS: Final = 15_000  # an arrow held for longer stops repeating, so that the box can sleep


class Keys:
    def __init__(self, port: Port) -> None:
        self._port = port
        self.repeating = NONE  # the arrow that will repeat if it stays down
        self.deaf = False  # OK and the number buttons come as EARLY
        self._shown = 0
        self._pressed = self._since = 0
        self._delay = 0

    def hold_off(self, now: int) -> None:
        """Something new has just been shown."""
        self.deaf, self._shown = True, now

    def deaf_for(self, now: int) -> int:
        return max(0, SEEING_MS - elapsed(now, self._shown))

    def next(self, now: int) -> int:
        button = self._port.next_press()
        if button != NONE:
            self.repeating = button if UP <= button <= RIGHT else NONE
            self._pressed, self._since, self._delay = now, now, _FIRST_REPEAT_MS
            return EARLY if self.deaf and (button < UP or button == OK) else button
        # Only with nothing queued: a press may have waited there all through a load or a flash erase.
        self.deaf = self.deaf and self.deaf_for(now) > 0
        if self.repeating != NONE:
            if not self._port.held() >> self.repeating & 1 or elapsed(now, self._pressed) > _STUCK_MS:
                self.repeating = NONE
            elif elapsed(now, self._since) >= self._delay:
                self._since, self._delay = now, _NEXT_REPEAT_MS
                return self.repeating
        return NONE
