"""What a box has room for. Its port makes the one Edition, and nothing above the port asks anything else."""

from __future__ import annotations

from typing import Final

# Bytes of heap that are left for the app, once the runtime has what it needs to load code.
ROOMY_HEAP: Final = 210_000
FULL_HEAP: Final = 180_000
SEARCH_HEAP: Final = 100_000


class Edition:
    def __init__(self, runtime: str, heap: int = ROOMY_HEAP) -> None:
        self.runtime = runtime  # picks the amount of work that fits the thinking time
        self.roomy = heap >= ROOMY_HEAP  # other screens and the champion fit beside the coach's search
        self.full = heap >= FULL_HEAP  # the small edition has a simpler coach
        self.searches = heap >= SEARCH_HEAP  # a computer player that searches fits beside its game


def assumed(runtime: str, small: bool = False) -> Edition:
    """For a machine whose heap is not measured: a Pico's under this runtime, or the least if `small`."""
    return Edition(runtime, 0 if small else SEARCH_HEAP if runtime == "circuitpython" else ROOMY_HEAP)
