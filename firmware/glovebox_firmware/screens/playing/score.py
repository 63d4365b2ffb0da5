"""How a series or a cup stands, in the words of a table."""

from __future__ import annotations

from typing import TYPE_CHECKING

from glovebox_engine.phrases import tr

if TYPE_CHECKING:
    from glovebox_firmware.saves.saved import SavedGame


def score_line(saved: SavedGame) -> str:
    """Before this game; or "" if it stands alone."""
    wins, left, right = saved.series
    if wins:
        return tr("P%d %d-%d P%d, first to %d") % (saved.first + 1, left, right, 2 - saved.first, wins)
    return (
        ""
        if not left
        else tr("Cup: game %d of %d") % (left, right)
        if left <= right
        else tr("Cup: a deciding game")
    )
