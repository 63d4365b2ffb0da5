"""The box's wins and losses, by game and level."""

from __future__ import annotations

from struct import pack, unpack
from typing import TYPE_CHECKING

from glovebox_firmware.saves.log import TALLY
from glovebox_firmware.saves.saved import CAUSE, DRAWN, UNKNOWN, SavedGame

if TYPE_CHECKING:
    from glovebox_firmware.saves.log import Contents
    from glovebox_firmware.saves.players import Notes


def results(notes: Notes, game: int, level: int, saved: SavedGame | None) -> list[int]:
    """The three columns, with this game's result if it belongs there."""
    counts = list(unpack("<HHH", (notes.note(game, TALLY + level) + bytes(6))[:6]))
    # A game with help is left out. Earlier releases gave no cause and counted it, so theirs stay in.
    counted = saved and saved.winner and saved.flags & CAUSE in (0, UNKNOWN)
    if saved and counted and saved.game == game and sorted(saved.seats) == [0, level]:
        player = saved.winner - 1
        column = 2 if saved.winner == DRAWN else saved.seats[player] > 0 if level else saved.first ^ player
        counts[column] = min(counts[column] + 1, 0xFFFF)
    return counts


def count_result(contents: Contents, saved: SavedGame) -> None:
    level = max(saved.seats)
    counts = results(contents, saved.game, level, saved)
    if any(counts):
        contents.keep(saved.game, TALLY + level, pack("<HHH", *counts))
