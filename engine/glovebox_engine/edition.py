"""What a box has room for. Its port makes the one Edition, and nothing above the port asks anything else."""

from __future__ import annotations

from typing import Final

# Bytes of heap that are left for the app, once the runtime has what it needs to load code.
FULL_HEAP: Final = 180_000
SEARCH_HEAP: Final = 100_000


class Edition:
    def __init__(self, runtime: str, heap: int = FULL_HEAP) -> None:
        self.runtime = runtime  # picks the amount of work that fits the thinking time
        self.full = heap >= FULL_HEAP  # the small edition has a simpler coach
        self.searches = heap >= SEARCH_HEAP  # a computer player that searches fits beside its game


def assumed(runtime: str, small: bool = False) -> Edition:
    """For a machine whose heap is not measured: a Pico's under this runtime, or the least if `small`."""
    return Edition(runtime, 0 if small else SEARCH_HEAP if runtime == "circuitpython" else FULL_HEAP)
