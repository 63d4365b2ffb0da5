"""A seeded generator that gives the same numbers on every runtime and never leaves the small integers."""

from __future__ import annotations

from typing import Final

SEED_MASK: Final = 0x3FFFFFFF
_STRIDE: Final = 0x278DDE6D  # 2**30 over the golden ratio; odd, so the counter visits every value


def scramble(value: int) -> int:
    """A one-to-one mix of 30 bits: a Feistel network on two 15-bit halves. Saved decks depend on it."""
    left = value >> 15
    right = value & 0x7FFF
    for factor in (28411, 19937, 31337, 23719, 26357):
        product = (right ^ 0x2B5D) * factor
        left, right = right, (left ^ product ^ product >> 13) & 0x7FFF
    return left << 15 | right


class Random:
    """One of a seed's independent streams of numbers."""

    def __init__(self, seed: int, stream: int = 0) -> None:
        self._counter = scramble(scramble(seed & SEED_MASK) ^ stream & SEED_MASK)

    def below(self, limit: int) -> int:
        """A number from 0 to limit - 1."""
        self._counter = (self._counter - _STRIDE) & SEED_MASK
        return scramble(self._counter) % limit
