"""Version 1: the first release. Its menus are stated here, and each press is made to do what it did then."""

from weakref import WeakKeyDictionary

from glovebox_engine import catalog
from glovebox_firmware.buttons import DOWN, OK, RIGHT, UP
from glovebox_firmware.saves.saved import SavedGame
from glovebox_firmware.screens.base import Screen
from glovebox_firmware.screens.coaching.hint import Hint
from glovebox_firmware.screens.coaching.look_back import LookBack, look_back
from glovebox_firmware.screens.learning.lessons import Lessons
from glovebox_firmware.screens.menu import Entry, Menu
from glovebox_firmware.screens.menus.home import Home
from glovebox_firmware.screens.menus.past_games import PastGames
from glovebox_firmware.screens.menus.settings import SettingsMenu
from glovebox_firmware.screens.notice import Notice
from glovebox_firmware.screens.playing.new_game import NewGame
from glovebox_firmware.screens.playing.pause import Pause
from glovebox_firmware.screens.playing.play import Play
from glovebox_firmware.screens.playing.result import Result
from glovebox_firmware.screens.playing.undo import Undo
from glovebox_firmware.screens.workshop.self_test import Workshop
from glovebox_tools.languages.phrase import english
from glovebox_tools.simulator.device import Device
from glovebox_tools.simulator.old_scripts import version2
from glovebox_tools.simulator.old_scripts.layout import Rows, arranged, forget_others
from glovebox_tools.simulator.old_scripts.version1_controls import Controls, cursor_cell, put_cursor_near
from glovebox_tools.simulator.old_scripts.version1_learning import OldLesson, OldPuzzle, OldPuzzles

_GAMES = ("Play GearIt", "Play EasyPass")
_HOME_END = ("Puzzles", "Past games and tally", "Settings")
_NEW_GAME = ("Start", "Left seat = 4", "Near seat = 4", "Right seat = 4", "Far seat = 4", "Player 1 = 3")
_BY_KIND: dict[type[Menu], Rows] = {
    Pause: ("Play on", "Undo", "Hint", "Rules", "Settings", "Save and go home", "Go home (not saved)"),
    Result: ("Rematch", "Next game", "Look back", "Undo", "Home"),
    SettingsMenu: version2.SETTINGS,
    Workshop: version2.WORKSHOP,
    Lessons: version2.LESSONS,
    PastGames: ("Tally of wins",),
}
_PAGES = {"GearIt rules": 6, "EasyPass rules": 5, "Tally": 2}  # of a notice, by its title
_PAST_GAMES = 20  # were listed, besides the current one


class Version1:
    def __init__(self, device: Device) -> None:
        self._device, self._app = device, device.app
        self._laid: WeakKeyDictionary[Menu, tuple[list[Entry], int]] = WeakKeyDictionary()
        self._controls = Controls(self._app)
        self._cursor = -1  # where EasyPass's cursor last stood in the game in play
        self._flipped = False  # and which way its screen faced
        self._unplayed: list[SavedGame] = []  # games left with no move, which only version 1 listed
        self._lay_out(None)

    def press(self, button: int) -> None:
        app = self._app
        if isinstance(app.screen, Hint):  # a hint was no screen of its own, so the press is the table's
            app.screen.leave()
        before, current = app.screen, app.saves.current
        # The box swaps the arrows for the far player.
        if self._takes(before, button ^ before.flipped if UP <= button <= RIGHT else button):
            app.hold_off()
            self._device.settle()
        else:
            self._device.press([button])
        if current and not current.moves and current is not app.saves.current:
            self._unplayed.insert(0, current)
        self._follow(before)
        self._lay_out(before)

    def _takes(self, screen: Screen, button: int) -> bool:
        """Do what a press did then. False if today's screen does the same with it."""
        if isinstance(screen, Play | OldLesson | OldPuzzle):
            return self._controls.take(screen, button)
        if isinstance(screen, LookBack) and button in (UP, DOWN, OK):
            screen.notice = ""
            if button != OK:
                screen.go_to(0 if button == UP else len(screen.match.moves))
            return True
        if isinstance(screen, Menu) and screen in self._laid:
            self._laid[screen] = screen.entries, screen.at
        return False

    def _follow(self, before: Screen) -> None:
        """After a press, put a game's hint, cursor and facing as the first release would have left them."""
        screen = self._app.screen
        if isinstance(screen, Hint) and isinstance(screen.parent, Play):
            self._controls.hinted(screen.parent, screen._move)
        elif isinstance(screen, Play) and isinstance(before, Undo):
            self._controls.forget()
            # An undo left the cursor where it was, and the screen too, if the card due was the computer's.
            put_cursor_near(screen, self._cursor)
            screen.flipped = self._flipped
            self._app.show(screen)
            self._device.settle()
        elif isinstance(screen, Play) and not isinstance(before, Play | Pause):
            self._controls.forget()
        if table := next((table for table in (screen, before) if isinstance(table, Play)), None):
            self._cursor, self._flipped = cursor_cell(table), table.flipped

    def _lay_out(self, before: Screen | None) -> None:
        screen = self._app.screen
        if screen is before:
            return
        if isinstance(screen, Notice) and english(screen.title) in _PAGES:
            count = _PAGES[english(screen.title)]
            screen.pages = [*screen.pages, *[screen.pages[-1]] * count][:count]
        elif isinstance(screen, Menu):
            # A menu kept its rows and its place for as long as it was open. Home began at the top each time.
            entries, at = self._laid.get(screen) or (self._entries(screen), 0)
            screen.entries, screen.at = self._laid[screen] = entries, 0 if isinstance(screen, Home) else at
        else:
            return
        self._app.hold_off()
        self._device.settle()

    def _entries(self, menu: Menu) -> list[Entry]:
        if isinstance(menu, NewGame):
            entries = arranged(menu.entries, (*_NEW_GAME, *version2.OPTIONS[menu._name][0]))
            forget_others(menu.entries, entries)
            return entries
        rows = next((rows for kind, rows in _BY_KIND.items() if isinstance(menu, kind)), None)
        if isinstance(menu, Home):
            first = (*_GAMES, "Learn to play") if self._app.saves.current else ("Learn to play", *_GAMES)
            rows = ("Continue *", *first, *_HOME_END)
        if not rows:
            return menu.entries
        entries = [self._as_then(menu, entry) for entry in arranged(menu.entries, rows)]
        return entries + self._past_games(menu) if isinstance(menu, PastGames) else entries

    def _as_then(self, menu: Menu, entry: Entry) -> Entry:
        """The row itself, or one of that name that leads where it did."""
        app, label = self._app, english(entry.label)
        if label == "Puzzles":
            return Entry("EasyPass puzzles", opens=lambda: OldPuzzles(app))
        if label in version2.LESSONS:
            name = label.split()[0].lower()
            return Entry(entry.label, opens=lambda: OldLesson(app, menu, name).begin_step())
        if label == "Look back" and app.saves.current:
            return self._looking_back(menu, entry.label, app.saves.current)
        if label == "Hint" and isinstance(table := menu.parent, Play):

            def hint() -> None:
                menu.leave()
                self._controls.hint(table)

            return Entry(entry.label, hint)
        return entry

    def _past_games(self, menu: PastGames) -> list[Entry]:
        """One list with no pages, in which a game with no moves had a row too."""
        saves = self._app.saves
        current = [saves.current] if saves.current else []
        stored = saves.page(sum(bool(saved.moves) for saved in current), _PAST_GAMES)
        past = sorted(stored + self._unplayed, key=lambda saved: -saved.number)[:_PAST_GAMES]
        entries = []
        for saved in current + past:
            if catalog.name_of(saved.game) in version2.OPTIONS:
                today = menu._entry(saved)
                entries.append(self._looking_back(menu, today.label, saved))
                entries[-1].notes = today.notes
        return entries

    def _looking_back(self, menu: Menu, label: str, saved: SavedGame) -> Entry:
        return Entry(label, opens=lambda: look_back(self._app, menu, saved))
