"""Counts the ways in which the next few cards can fall. Every count is exact and below 2**30."""

from __future__ import annotations

from array import array
from collections.abc import Iterator, Sequence
from typing import Final

# A deck is one integer, three bits for each kind of corner: straights, jacks, queens, kings from the top.
FULL_DECK: Final = 28 << 9 | 4 << 6 | 4 << 3 | 4

# Pascal's triangle: n choose k is at n * 7 + k.
_CHOOSE = array("I", range(41 * 7))
for _at in range(41 * 7):
    _CHOOSE[_at] = 1 if _at % 7 == 0 else _CHOOSE[_at - 7] + _CHOOSE[_at - 8] if _at > 7 else 0


def pack(left: Sequence[int]) -> int:
    return left[0] << 9 | left[1] << 6 | left[2] << 3 | left[3]


def cards_in(deck: int) -> int:
    return (deck >> 9) + (deck >> 6 & 7) + (deck >> 3 & 7) + (deck & 7)


def points_in(deck: int) -> int:
    return (deck >> 6 & 7) + 2 * (deck >> 3 & 7) + 3 * (deck & 7)


def count(cards: int, size: int) -> int:
    """How many hands of `size` can come when this lap has `cards` left."""
    return _CHOOSE[cards * 7 + size] if size <= cards else _CHOOSE[280 + size - cards]


def hands(deck: int, size: int, most: int) -> Iterator[tuple[int, int, int, int]]:
    """Each mix of the next `size` cards worth `most` points or fewer: (ways, points, straights, deck left).

    Where the lap ends first, all its cards are taken, and `straights` counts those of the new lap alone.
    """
    taken = 0
    cards = cards_in(deck)
    if size > cards:
        taken, size, deck = points_in(deck), size - cards, FULL_DECK
    choose = _CHOOSE
    straight_row, jacks, queens, kings = (deck >> 9) * 7, deck >> 6 & 7, deck >> 3 & 7, deck & 7
    k = 0
    while k <= kings and k <= size and taken + 3 * k <= most:
        q = 0
        points = taken + 3 * k
        while q <= queens and k + q <= size and points <= most:
            ways = choose[kings * 7 + k] * choose[queens * 7 + q]
            straights = size - k - q
            rest = deck - (straights << 9 | q << 3 | k)
            j = 0
            while j <= jacks and j <= straights and points + j <= most:
                found = ways * choose[jacks * 7 + j] * choose[straight_row + straights - j]
                if found:
                    yield found, points + j, straights - j, rest + j * 448  # a straight more, a jack fewer
                j += 1
            q += 1
            points += 2
        k += 1
