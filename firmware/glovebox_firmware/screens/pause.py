"""The pause menu."""

from __future__ import annotations

from typing import TYPE_CHECKING

from glovebox_engine import catalog
from glovebox_firmware.screens.menu import Entry, Menu
from glovebox_firmware.screens.notice import Notice

if TYPE_CHECKING:
    from glovebox_firmware.app import App
    from glovebox_firmware.screens.play import Play


class Pause(Menu):
    def __init__(self, app: App, play: Play) -> None:
        entries = [
            Entry("Play on", self.leave),
            Entry("Undo", lambda: self._open("review", "undo", play)),
            Entry("Rules", self._rules),
            Entry("Settings", lambda: self._open("options", "Options")),
            Entry("Save and go home", app.home),
        ]
        if play.can_hint():
            entries.insert(2, Entry("Hint", self._hint))
        super().__init__(app, play, "Paused: P%d to play" % play.view.player, entries)
        self._play = play

    def enter(self) -> None:
        self._play.unload_others()

    def _open(self, module: str, name: str, *args: object) -> None:
        self._play.release()
        self.app.open(module, name, *(args + (self,)))

    def _hint(self) -> None:
        self.leave()
        self._play.hint()

    def _rules(self) -> None:
        self._play.release()
        match = self._play.match
        pages = self.app.load(match.name + ".words").rules(match.game.options)
        self.app.show(Notice(self.app, self, catalog.title(match.name) + " rules", pages))
