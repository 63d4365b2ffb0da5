"""The first screen."""

from __future__ import annotations

from typing import TYPE_CHECKING

from glovebox_engine import catalog
from glovebox_firmware.draw.colours import picture
from glovebox_firmware.saves.saved import CUP_KEYS, CUPS, FAMILY, WAITING
from glovebox_firmware.screens.menu import Entry, Menu

if TYPE_CHECKING:
    from glovebox_firmware.draw.oled import Oled
    from glovebox_firmware.saves.saved import SavedGame
    from glovebox_firmware.screens.base import Screen, Shell

_CAR = picture("......... ......... ..1111... .1s1ss1.. 11111111W >11111111 .s#...s#. ......... ##.##.##.")


def _score(series: tuple[int, ...]) -> str:
    wins, left, right = series
    return ", %d-%d" % (left, right) if wins else ", game %d" % left if left else ""


class Home(Menu):
    """It reads the saves' notes itself, as the code that keeps them is too slow to load at power-on."""

    back = ""

    def __init__(self, app: Shell) -> None:
        super().__init__(app, None, "GLOVEBOX", [])
        games = [self._play(name) for name in catalog.NAMES]
        learn = Entry("Learn to play", opens=self._lessons)
        self.entries = self._under_way() + (games + [learn] if app.saves.current else [learn] + games)
        self.entries += [
            Entry("Puzzles", opens=self._puzzles),
            Entry("Players", opens=self._players),
            Entry("Cups", opens=self._cups),
            Entry("Past games and tally", opens=self._history),
            Entry("Settings", opens=self._settings),
        ]

    def _under_way(self) -> list[Entry]:
        app, saved, entries = self.app, self.app.saves.current, []
        name = catalog.name_of(saved.game) if saved else ""
        if saved and name:
            series = list(saved.series)
            if series[0] and saved.winner in (1, 2):
                series[1 + (saved.winner - 1 ^ saved.first)] += 1
            is_cup = series[1] and not series[0]
            if is_cup and saved.winner:
                series[1] += 1
            if not saved.winner or max(series[1:]) < series[0] or is_cup and self._cup_goes_on(saved):
                label = "Continue " + ("cup" if is_cup else catalog.title(name)[: 8 if series[0] else 99])
                entries.append(Entry(label + _score(tuple(series)), lambda: app.play(saved)))
        for key in range(CUPS, CUPS + CUP_KEYS):
            note = app.saves.note(FAMILY, key)
            if note and not (saved and int.from_bytes(note[:4], "little") == saved.label):
                entries.append(self._back_to(key, tuple(note[4:7])))
        if app.saves.note(FAMILY, WAITING)[4:]:
            entries.append(Entry("Unfinished games", opens=self._unfinished))
        return entries

    def _cup_goes_on(self, saved: SavedGame) -> bool:
        if saved.series[1] < saved.series[2]:
            return True
        from glovebox_firmware.saves.standing import Ledger

        contest = Ledger(self.app.saves).contest_of(saved)
        return bool(contest and contest.next())

    def _back_to(self, key: int, series: tuple[int, ...]) -> Entry:
        def flow() -> Screen:
            from glovebox_firmware.screens.family.cup import open_cup

            return open_cup(self.app, key)

        return Entry("Back to the " + ("series" if series[0] else "cup") + _score(series), opens=flow)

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

    def _puzzles(self, game: int = -1, solver: int = -1) -> Screen:
        from glovebox_firmware.screens.learning.puzzles import Puzzles

        return Puzzles(self.app, game, self._other_puzzles, solver).first_screen()

    def _other_puzzles(self, game: int, solver: int) -> None:
        self.app.instead(lambda: self._puzzles(game, solver))

    def _players(self) -> Screen:
        from glovebox_firmware.screens.family.players import Players

        return Players(self.app)

    def _cups(self) -> Screen:
        from glovebox_firmware.screens.family.new_cup import cups

        return cups(self.app)

    def _unfinished(self) -> Screen:
        from glovebox_firmware.screens.menus.unfinished import Unfinished

        return Unfinished(self.app)

    def _history(self) -> Screen:
        from glovebox_firmware.screens.menus.past_games import PastGames

        return PastGames(self.app)

    def _settings(self) -> Screen:
        from glovebox_firmware.screens.menus.settings import HomeSettings

        return HomeSettings(self.app)
