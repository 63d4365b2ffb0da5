"""Who won, how, and what next."""

from __future__ import annotations

from typing import TYPE_CHECKING

from glovebox_firmware.saves.saved import SavedGame
from glovebox_firmware.screens.menu import Entry, Menu

if TYPE_CHECKING:
    from glovebox_firmware.app import App
    from glovebox_firmware.draw.oled import Oled
    from glovebox_firmware.screens.play import Play


class Result(Menu):
    top = 3
    rows = 4

    def __init__(self, app: App, play: Play) -> None:
        winner, you = play.match.game.winner, play.saved.lone_person()
        title = "YOU WIN" if you == winner else "YOU LOSE" if you else "P%d WINS" % winner
        entries = [
            Entry("Rematch", self._rematch),
            Entry("Look back", lambda: app.open("review", "look_back", play.saved, self)),
            Entry("Undo", lambda: app.open("review", "undo", play, self)),
            Entry("Home", app.home),
        ]
        super().__init__(app, None, title, entries)
        self._play = play

    def leave(self) -> None:
        self.app.home()

    def draw_heading(self, oled: Oled) -> None:
        oled.headline(0, self.title)
        oled.text(2, self._play.view.verdict(), bar=True)

    def light(self, cells: bytearray) -> None:
        self._play.view.light_flag(cells, -1)

    def _rematch(self) -> None:
        old = self._play.saved
        seats = (old.seats[1], old.seats[0])
        saved = SavedGame(old.game, old.options, self.app.port.entropy(), seats, 1 - old.first)
        self.app.open("play", "start", saved)
