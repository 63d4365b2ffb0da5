"""Readies CircuitPython's heap, and measures it. The app needs this only as it starts."""

from __future__ import annotations

import gc
from typing import Any, Final

_PLENTY: Final = 240_000  # free bytes beyond these are not counted
_BLOCK: Final = 480
_TABLE_BLOCK: Final = 7_000


def enlarge_table_of_names() -> None:
    """The runtime adds a block of 7.7 KB to its table at about the 1,270th name, which a game reaches.

    By then the heap may have no such hole, so the table is filled up to that point while it has one.
    """
    gc.collect()
    for first in range(ord("A"), ord("Z")):
        before = _used()
        for second in range(ord("a"), ord("z")):
            hasattr(gc, chr(first) + chr(second))
        if _used() - before > _TABLE_BLOCK:
            return


def size() -> int:
    """The heap grows on demand, so `gc.mem_free` can be 40 KB out. Only filling it gives its size."""
    chain: Any = None
    try:
        for _ in range(_PLENTY // _BLOCK):
            chain = [chain, bytearray(_BLOCK)]
    except MemoryError:
        pass
    found = _used()
    while chain:  # link by link, or one stale pointer on a stack would keep them all
        link, chain = chain, chain[0]
        link[0] = link[1] = None
    return found


def _used() -> int:
    used: int = gc.mem_alloc()  # type: ignore[attr-defined]
    return used
