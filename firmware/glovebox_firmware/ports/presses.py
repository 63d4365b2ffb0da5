"""From the edges of bouncing contacts to a queue of presses."""

from __future__ import annotations

from typing import Final

from glovebox_firmware import buttons
from glovebox_firmware.port import TICKS_MASK

QUIET_MS: Final = 15  # longer than a gap in a contact's bounce, shorter than one between two taps
_RING: Final = 32
_SAVING: Final = 1 << 12  # beyond the buttons' bits


class Presses:
    """`edge` may run in an interrupt: it allocates nothing, and it and `take` each move their own index."""

    def __init__(self, held: int, now: int) -> None:
        self.held = held
        self._last_edge = [now - QUIET_MS] * len(buttons.NAMES)
        self._ring = bytearray(_RING)
        self._put = self._taken = 0
        self._opened = 0  # the buttons that have been let go since they were pressed
        self._unsettled = 0  # during a save, the buttons that may be bouncing

    def edge(self, button: int, down: bool, now: int) -> None:
        """A contact has moved, perhaps more than once, and is now `down` or not.

        Any movement of a button that was at rest is a press, so a tap counts at its first edge, and counts
        even if it was over before interrupts came back on.
        """
        bit = 1 << button
        if not self._unsettled & bit and (now - self._last_edge[button]) & TICKS_MASK >= QUIET_MS:
            if self.held & bit:
                self._opened |= bit
            else:
                self._opened &= ~bit
                following = (self._put + 1) & (_RING - 1)
                if following != self._taken:
                    self._ring[self._put] = button
                    self._put = following
        self._last_edge[button] = now
        self.held = self.held | bit if down else self.held & ~bit
        if self._unsettled:
            self._unsettled |= bit

    def restart(self, held: int, now: int) -> None:
        """Edges have been lost, so any contact may be in the middle of a bounce."""
        self.held = held
        self._last_edge = [now] * len(self._last_edge)

    def saving(self, begins: bool, now: int) -> None:
        """A flash erase holds edges back, so the time that a save takes is no proof of a contact's rest."""
        moving = _SAVING
        for button, last in enumerate(self._last_edge):
            if self._unsettled >> button & 1:
                self._last_edge[button] = now
            elif (now - last) & TICKS_MASK < QUIET_MS:
                moving |= 1 << button
        self._unsettled = moving if begins else 0

    def waiting(self) -> bool:
        return self._put != self._taken

    def take(self) -> int:
        if self._put == self._taken:
            return buttons.NONE
        button = self._ring[self._taken]
        self._taken = (self._taken + 1) & (_RING - 1)
        return button
