"""Presses whose edges come from interrupts, which MicroPython may switch off."""

from __future__ import annotations

from glovebox_firmware.port import TICKS_MASK
from glovebox_firmware.ports.presses import QUIET_MS, Presses


class InterruptPresses(Presses):
    def unheard(self, button: int, down: bool, since: int, now: int) -> None:
        """A contact moved at some time after `since`, and no edge has been heard from then until now.

        That is a press if the button was surely at rest, or if it was let go and is down again. Otherwise
        it may have been the rest of a bounce.
        """
        quiet = (now - self._last_edge[button]) & TICKS_MASK
        rested = quiet >= ((now - since) & TICKS_MASK) + QUIET_MS
        if down and self._opened >> button & 1:
            self.held &= ~(1 << button)  # the last edge heard may have been a bounce of the release
        elif not rested:
            self._last_edge[button] = now
        self.edge(button, down, now)
