"""How two copies of a game stand to each other: one that is stored, and one from a link or a file."""

from __future__ import annotations

from typing import TYPE_CHECKING

from glovebox_engine import catalog
from glovebox_firmware.saves.saved import DAMAGED, RESIGNED, SavedGame

if TYPE_CHECKING:
    from glovebox_firmware.saves.saves import Saves

# The other copy, from the closest kind to the furthest.
SAME, LATER, BEHIND, APART = range(4)


def identity(saved: SavedGame) -> tuple[int, bytes, int, tuple[int, int]]:
    """What all copies of a game share. A copy may omit its last options if they are at their defaults."""
    return saved.game, saved.options.rstrip(b"\0"), saved.seed, saved.seats


def relation(stored: SavedGame, other: SavedGame) -> int:
    common = _common(stored, other)
    has_all, adds = common == len(stored.moves), common < len(other.moves)
    if has_all and not adds and stored.winner == other.winner:
        return SAME
    # A resignation counts even if a move was on its way meanwhile.
    if not stored.winner and (has_all or (other.flags & RESIGNED and not adds)):
        return LATER
    return APART if adds or other.winner else BEHIND


def closest(
    games: list[SavedGame], other: SavedGame, current: SavedGame | None
) -> tuple[SavedGame | None, int]:
    """The stored copy of a game, if there is one. The current game is not among `games` until it is begun."""
    found = [
        (relation(saved, other), at, saved)
        for at, saved in enumerate(([current] if current else []) + games)
        if identity(saved) == identity(other) and not saved.flags & DAMAGED
    ]
    return (min(found)[2], min(found)[0]) if found else (None, APART)


def shared(one: SavedGame, other: SavedGame) -> int:
    """How many of the players' moves they begin alike with."""
    cards = catalog.about(catalog.name_of(one.game)).FIRST_CARD
    return sum([move < cards for move in one.moves[: _common(one, other)]])


def take_moves(saves: Saves, current: SavedGame, later: SavedGame) -> None:
    common = _common(current, later)
    current.moves, current.winner = later.moves, later.winner
    current.flags |= later.flags & RESIGNED
    saves.sync(common)


def _common(one: SavedGame, other: SavedGame) -> int:
    count, most = 0, min(len(one.moves), len(other.moves))
    while count < most and one.moves[count] == other.moves[count]:
        count += 1
    return count
