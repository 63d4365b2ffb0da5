"""The games that were put aside lately, to go on with. Older ones are continued from Past games."""

from __future__ import annotations

from typing import TYPE_CHECKING

from glovebox_engine import catalog
from glovebox_engine.phrases import tr
from glovebox_firmware.saves import standing
from glovebox_firmware.saves.saved import DAMAGED
from glovebox_firmware.screens.menu import Entry
from glovebox_firmware.screens.menus.listing import describe
from glovebox_firmware.screens.picture_menu import CLOCK, PictureMenu, picture_of

if TYPE_CHECKING:
    from glovebox_firmware.saves.saved import SavedGame
    from glovebox_firmware.screens.base import Shell


class Unfinished(PictureMenu):
    rows = 5

    def __init__(self, app: Shell) -> None:
        super().__init__(app, app.screen, tr("Unfinished games"), [])
        games = app.saves.at([row[0] for row in standing.Ledger(app.saves).waiting][::-1])
        self.entries = [self._entry(saved) for saved in games if not saved.flags & DAMAGED]
        self.entries.append(
            Entry(
                tr("Look in Past games"),
                lambda: app.history(0, 0),
                notes=(tr("Older ones go on from there"),),
                picture=CLOCK,
            )
        )

    def _entry(self, saved: SavedGame) -> Entry:
        label, note = describe(self.app, saved)
        label, name = label.rpartition(":")[0], catalog.name_of(saved.game)
        label += ": " + tr("as if lost") if saved.is_owed() else ""
        return Entry(
            label,
            lambda: self.app.play(saved, standing.start),
            notes=(note,),
            picture=name and picture_of(name),
        )
