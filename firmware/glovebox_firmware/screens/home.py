"""The first screen."""

from __future__ import annotations

from typing import TYPE_CHECKING

from glovebox_engine.catalog import GAMES
from glovebox_firmware.draw.colours import picture
from glovebox_firmware.screens.menu import Entry, Menu

if TYPE_CHECKING:
    from glovebox_firmware.app import App

_CAR = picture("......... ......... ..1111... .1s1ss1.. 11111111W >11111111 .s#...s#. ......... ##.##.##.")


class Home(Menu):
    back = ""

    def __init__(self, app: App) -> None:
        super().__init__(app, None, "GLOVEBOX", [])
        saved = app.saves.current
        if saved and not saved.winner and saved.game < len(GAMES):
            self._add("Continue " + GAMES[saved.game][1], "play", "resume")
        if not saved:
            self._add("Learn to play", "lesson", "choose")
        for index, (_, title) in enumerate(GAMES):
            self._add("Play " + title, "new_game", "NewGame", index)
        if saved:
            self._add("Learn to play", "lesson", "choose")
        self._add("EasyPass puzzles", "easypass.puzzles", "Puzzles")
        self._add("Past games and tally", "history", "History")
        self._add("Settings", "options", "from_home")

    def _add(self, label: str, module: str, name: str, *args: object) -> None:
        self.entries.append(Entry(label, lambda: self.app.switch(module, name, *args)))

    def light(self, cells: bytearray) -> None:
        cells[:] = _CAR
