"""The games that were put aside lately, to go on with. Older ones are continued from Past games."""

from __future__ import annotations

from typing import TYPE_CHECKING

from glovebox_firmware.saves import standing
from glovebox_firmware.saves.saved import DAMAGED
from glovebox_firmware.screens.menu import Entry, Menu
from glovebox_firmware.screens.menus.listing import describe

if TYPE_CHECKING:
    from glovebox_firmware.saves.saved import SavedGame
    from glovebox_firmware.screens.base import Shell


class Unfinished(Menu):
    rows = 5

    def __init__(self, app: Shell) -> None:
        super().__init__(app, app.screen, "Unfinished games", [])
        games = app.saves.at([row[0] for row in standing.Ledger(app.saves).waiting][::-1])
        self.entries = [self._entry(saved) for saved in games if not saved.flags & DAMAGED]
        self.entries.append(
            Entry("Look in Past games", lambda: app.history(0, 0), notes=("Older ones go on from there",))
        )

    def _entry(self, saved: SavedGame) -> Entry:
        label, note = describe(self.app, saved)
        label = label.rpartition(":")[0] + ": as if lost" * saved.is_owed()
        return Entry(label, lambda: self.app.play(saved, standing.start), notes=(note,))
