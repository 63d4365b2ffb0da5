"""The first screen."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from glovebox_engine import catalog
from glovebox_engine.phrases import tr
from glovebox_firmware.port import OLED_ON
from glovebox_firmware.saves.saved import CUP_KEYS, CUPS, FAMILY, WAITING
from glovebox_firmware.screens.menu import Entry
from glovebox_firmware.screens.picture_menu import CLOCK, CUP, GO, PictureMenu, cup_picture, picture_of

if TYPE_CHECKING:
    from glovebox_firmware.draw.oled import Oled
    from glovebox_firmware.saves.saved import SavedGame
    from glovebox_firmware.screens.base import Screen, Shell

_BULB = "...111... ..11111.. .11W1111. .1111111. .1111111. ..11111.. ...111... ...sss... ...sss..."
_SMILE = "..GGGGG.. .GGGGGGG. GG.GGG.GG GG.GGG.GG GGGGGGGGG G.GGGGG.G GG.....GG .GGGGGGG. ..GGGGG.."
_QUESTION = "..22222.. .22...22. ......22. .....22.. ....22... ....22... ......... ....22... ....22..."
_FAMILY = "......... .1.....2. 111...222 .1..G..2. .1.GGG.2. 1.1.G.2.2 1.1G.G2.2"
_PAUSED = "......... ..AA.AA.. ..AA.AA.. ..AA.AA.. ..AA.AA.. ..AA.AA.. ..AA.AA.. ..AA.AA.."
_COG = "...sss... .s.sss.s. ..sssss.. ssss.ssss sss...sss ssss.ssss ..sssss.. .s.sss.s. ...sss..."
_INFO = "..BBBBB.. .BBBWBBB. BBBBBBBBB BBBWWBBBB BBBBWBBBB BBBBWBBBB BBBWWWBBB .BBBBBBB. ..BBBBB.."
_IDLE_MS: Final = 25_000  # until a demonstration


class Home(PictureMenu):
    """It reads the saves' notes itself, as the code that keeps them is too slow to load at power-on."""

    back = ""
    unattended = True

    def __init__(self, app: Shell) -> None:
        super().__init__(app, None, "GLOVEBOX", [])
        games = [self._play(name) for name in catalog.NAMES]
        learn = Entry(tr("Learn to play"), opens=self._lessons, picture=_BULB)
        self.entries = self._under_way() + (games + [learn] if app.saves.current else [learn] + games)
        self.entries += [
            Entry(tr("A quick, easy game"), opens=self._easy, picture=_SMILE),
            Entry(tr("Puzzles"), opens=self._puzzles, picture=_QUESTION),
            Entry(tr("Players"), opens=self._players, picture=_FAMILY),
            Entry(tr("Cups"), opens=self._cups, picture=CUP),
            Entry(tr("Past games and tally"), opens=self._history, picture=CLOCK),
            Entry(tr("Settings"), opens=self._settings, picture=_COG),
            Entry(tr("About"), opens=self._about, picture=_INFO),
        ]
        self.period = _IDLE_MS
        self._demos = 0  # how many have been shown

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
                if is_cup:
                    label = tr("Continue cup, game %d") % series[1]
                elif series[0]:
                    label = tr("Continue %s, %d-%d") % (catalog.title(name)[:8], series[1], series[2])
                else:
                    label = tr("Continue %s") % catalog.title(name)
                entries.append(Entry(label, lambda: app.play(saved), picture=GO))
        for key in range(CUPS, CUPS + CUP_KEYS):
            note = app.saves.note(FAMILY, key)
            if note and not (saved and int.from_bytes(note[:4], "little") == saved.label):
                entries.append(self._back_to(key, note[4], note[5], note[6]))
        if app.saves.note(FAMILY, WAITING)[4:]:
            entries.append(Entry(tr("Unfinished games"), opens=self._unfinished, picture=_PAUSED))
        return entries

    def _cup_goes_on(self, saved: SavedGame) -> bool:
        if saved.series[1] < saved.series[2]:
            return True
        from glovebox_firmware.saves.standing import Ledger

        contest = Ledger(self.app.saves).contest_of(saved)
        return bool(contest and contest.next())

    def _back_to(self, key: int, wins: int, left: int, right: int) -> Entry:
        def go() -> None:
            from glovebox_firmware.screens.detours import go_to_cup

            go_to_cup(self.app, key)

        label = tr("Back to the cup, game %d") % left if left else tr("Back to the cup")
        label = tr("Back to the series, %d-%d") % (left, right) if wins else label
        return Entry(label, go, picture=cup_picture(key))

    def draw_heading(self, oled: Oled) -> None:
        supply = self.app.port.supply
        if supply:
            oled.text(0, self.title, supply.label, bar=True)
        else:
            super().draw_heading(oled)

    def pulse(self, oled: Oled, cells: bytearray) -> None:
        if self.app.display.level == OLED_ON:
            self.app.open(self._demo)

    def _demo(self) -> Screen:
        from glovebox_firmware.screens.learning.demonstration import Demonstration

        self._demos += 1
        return Demonstration(self.app, self, catalog.NAMES[(self._demos - 1) % len(catalog.NAMES)])

    def _play(self, name: str) -> Entry:
        def flow(quick: bool = False) -> Screen:
            from glovebox_firmware.screens.playing.new_game import NewGame

            return NewGame(self.app, name, quick)

        side = Entry(tr("quick"), opens=lambda: flow(True)) if catalog.about(name).QUICK else None
        return Entry(tr("Play %s") % catalog.title(name), opens=flow, side=side, picture=picture_of(name))

    def _easy(self) -> Screen:
        from glovebox_firmware.screens.playing.new_game import easy_games

        return easy_games(self.app)

    def _about(self) -> Screen:
        from glovebox_firmware.screens.menus.about import about

        return about(self.app, self)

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
