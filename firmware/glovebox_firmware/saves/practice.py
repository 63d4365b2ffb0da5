"""A game that is played on from another's position, and counts for nothing."""

from __future__ import annotations

from glovebox_firmware.saves.saved import COPY, FOLLOWS, SavedGame


def practice(old: SavedGame, count: int, seed: int) -> SavedGame:
    """From the first `count` moves. It gets the new seed if the old game's next cards are still a secret."""
    saved = SavedGame(old.game, old.options, old.seed if old.winner else seed, old.seats, old.first)
    saved.moves, saved.players, saved.flags = old.moves[:count], old.players, old.flags & FOLLOWS
    saved.aid(COPY)
    return saved
