"""Where logs are kept. A store knows nothing of what their bytes mean."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Final

LOG_SIZE: Final = 4096
NO_SPACE: Final = 28  # ENOSPC, which the chip's errno module does not name


class Store:
    """Any method may raise OSError, and a power cut may leave any part of a write undone."""

    erases = False  # beginning a log destroys the one before
    room = 0  # the bytes that `append` can still take; known once `logs` has given the newest

    def logs(self) -> Iterator[bytes]:
        """Each log that is not empty, newest first."""
        raise NotImplementedError

    def append(self, data: bytes) -> None:
        """Add to the newest log. The last byte is never 0xFF."""
        raise NotImplementedError

    def begin(self, data: bytes) -> None:
        """Start a new log with at most LOG_SIZE bytes."""
        raise NotImplementedError
