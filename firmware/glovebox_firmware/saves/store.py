"""Where logs are kept. A store knows nothing of what their bytes mean."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, Final

if TYPE_CHECKING:
    from glovebox_firmware.saves.span import Span

LOG_SIZE: Final = 4096
RESERVE: Final = 1280  # the room that a game starts with, in a store that erases
NO_SPACE: Final = 28  # ENOSPC, which the chip's errno module does not name
LOW_POWER: Final = 1000  # no errno: the batteries are too low to write, and nothing was touched


class Store:
    """Any method may raise OSError, and a power cut may leave any part of a write undone.

    A store needs only `logs`, `append` and `begin`. One for a small heap also works in pieces.
    """

    erases = False  # beginning a log destroys the one before
    cramped = False  # when it is full, removing a log is sure to make room
    takes_pieces = False  # `begin` may be given a list of bytes, to be stored one after another
    more_logs = 0  # how many it keeps beyond those of a board
    room = 0  # the bytes that `append` can still take; known once `logs` has given the newest

    def logs(self) -> Iterator[bytes]:
        """Each log that is not empty, newest first."""
        return iter(())

    def append(self, data: bytes) -> None:
        """Add to the newest log. The last byte is never 0xFF."""
        raise NotImplementedError

    def begin(self, data: Any) -> None:
        """Start a new log with at most LOG_SIZE bytes: all or nothing, unless the store `erases`."""
        raise NotImplementedError

    def numbers(self) -> list[int]:
        """The logs that `read` and `remove` can take, oldest first."""
        return []

    def read(self, number: int) -> bytes:
        raise NotImplementedError

    def remove(self, number: int) -> None:
        raise NotImplementedError

    def spans(self, number: int = 0) -> Iterator[Span]:
        """What the saves really read: the same as `logs`, or with a number, the one that `read` gives."""
        from glovebox_firmware.saves.span import span_of

        for data in [self.read(number)] if number else self.logs():
            yield span_of((data,))
