"""The first screen."""

from __future__ import annotations

from typing import TYPE_CHECKING

from glovebox_engine import catalog
from glovebox_firmware.draw.colours import picture
from glovebox_firmware.screens.menu import Entry, Menu

if TYPE_CHECKING:
    from glovebox_firmware.draw.oled import Oled
    from glovebox_firmware.saves.saved import SavedGame
    from glovebox_firmware.screens.base import Screen, Shell

_CAR = picture("......... ......... ..1111... .1s1ss1.. 11111111W >11111111 .s#...s#. ......... ##.##.##.")


def _goes_on(saved: SavedGame) -> bool:
    """Whether the game, or the series that it is part of, is unfinished."""
    if not (saved.winner and saved.series[0]):
        return not saved.winner
    from glovebox_firmware.saves.standing import series_goes_on

    return series_goes_on(saved)


class Home(Menu):
    back = ""

    def __init__(self, app: Shell) -> None:
        super().__init__(app, None, "GLOVEBOX", [])
        saved = app.saves.current
        games = [self._play(name) for name in catalog.NAMES]
        learn = Entry("Learn to play", opens=self._lessons)
        entries = games + [learn] if saved else [learn] + games
        if saved and catalog.name_of(saved.game) and _goes_on(saved):
            entries.insert(
                0, Entry("Continue " + catalog.title(catalog.name_of(saved.game)), lambda: app.play(saved))
            )
        self.entries = entries + [
            Entry("Puzzles", opens=self._puzzles),
            Entry("Past games and tally", opens=self._history),
            Entry("Settings", opens=self._settings),
        ]

    def draw_heading(self, oled: Oled) -> None:
        supply = self.app.port.supply
        if supply:
            oled.text(0, self.title, supply.label, bar=True)
        else:
            super().draw_heading(oled)

    def light(self, cells: bytearray) -> None:
        cells[:] = _CAR

    def _play(self, name: str) -> Entry:
        def flow(quick: bool = False) -> Screen:
            from glovebox_firmware.screens.playing.new_game import NewGame

            return NewGame(self.app, name, quick)

        side = Entry("quick", opens=lambda: flow(True)) if catalog.about(name).QUICK else None
        return Entry("Play " + catalog.title(name), opens=flow, side=side)

    def _lessons(self) -> Screen:
        from glovebox_firmware.screens.learning.lessons import Lessons

        return Lessons(self.app)

    def _puzzles(self, game: int = -1) -> Screen:
        from glovebox_firmware.screens.learning.puzzles import Puzzles

        return Puzzles(self.app, game, self._other_puzzles).first_screen()

    def _other_puzzles(self, game: int) -> None:
        self.app.instead(lambda: self._puzzles(game))

    def _history(self) -> Screen:
        from glovebox_firmware.screens.menus.past_games import PastGames

        return PastGames(self.app)

    def _settings(self) -> Screen:
        from glovebox_firmware.screens.menus.settings import HomeSettings

        return HomeSettings(self.app)
