"""The tally, and the games that the device still holds."""

from __future__ import annotations

from typing import TYPE_CHECKING

from glovebox_engine.catalog import GAMES
from glovebox_engine.opponent import LEVELS
from glovebox_firmware.screens.menu import Entry, Menu
from glovebox_firmware.screens.notice import Notice

if TYPE_CHECKING:
    from glovebox_firmware.app import App
    from glovebox_firmware.saves.saved import SavedGame


class History(Menu):
    rows = 5

    def __init__(self, app: App) -> None:
        entries = [Entry("Tally of wins", self._tally, notes=("By game and opponent",))]
        super().__init__(app, app.screen, "Past games", entries)
        current = app.saves.current
        for saved in ([current] if current else []) + app.saves.recent():
            if saved.game < len(GAMES):
                entries.append(self._entry(saved))

    def _entry(self, saved: SavedGame) -> Entry:
        you, winner = saved.lone_person(), saved.winner
        result = "you won" if you == winner else "you lost" if you else "P%d won" % winner
        label = "%s: %s" % (GAMES[saved.game][1], result if winner else "unfinished")
        note = "%s v %s" % (LEVELS[saved.seats[0]], LEVELS[saved.seats[1]])
        return Entry(label, lambda: self.app.open("review", "look_back", saved, self), notes=(note,))

    def _tally(self) -> None:
        pages = []
        people = "Near v far" if self.app.settings.face_to_face else "Left v right"
        for game, (_, title) in enumerate(GAMES):
            rows = [title + "\twins", people + "\t%d : %d" % self.app.saves.tally(game, 0)]
            for level in (1, 2, 3):
                rows.append("You v %s\t%d : %d" % ((LEVELS[level],) + self.app.saves.tally(game, level)))
            pages.append("\n".join(rows))
        self.app.show(Notice(self.app, self, "Tally", pages))
