"""Presses as the app wants them: a held arrow repeats."""

from __future__ import annotations

from typing import Final

from glovebox_firmware.buttons import NONE, RIGHT, UP
from glovebox_firmware.port import Port, elapsed

_FIRST_REPEAT_MS: Final = 450
_NEXT_REPEAT_MS: Final = 130


class Keys:
    def __init__(self, port: Port) -> None:
        self._port = port
        self.repeating = NONE  # the arrow that will repeat if it stays down
        self._since = 0
        self._delay = 0

    def next(self, now: int) -> int:
        button = self._port.next_press()
        if button != NONE:
            self.repeating = button if UP <= button <= RIGHT else NONE
            self._since, self._delay = now, _FIRST_REPEAT_MS
        elif self.repeating != NONE:
            if not self._port.held() >> self.repeating & 1:
                self.repeating = NONE
            elif elapsed(now, self._since) >= self._delay:
                self._since, self._delay = now, _NEXT_REPEAT_MS
                return self.repeating
        return button
