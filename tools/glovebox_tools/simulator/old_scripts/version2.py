"""Version 2: the second release. Its controls were today's, so only its menus need stating."""

from fnmatch import fnmatchcase
from weakref import WeakKeyDictionary

from glovebox_engine import catalog
from glovebox_engine.added import AddedGame
from glovebox_engine.phrases import tr
from glovebox_firmware.draw.letters import capital
from glovebox_firmware.screens.base import Screen
from glovebox_firmware.screens.learning.lessons import Lessons
from glovebox_firmware.screens.learning.puzzles import Puzzles
from glovebox_firmware.screens.menu import Entry, Menu
from glovebox_firmware.screens.menus.home import Home
from glovebox_firmware.screens.menus.past_games import PastGames
from glovebox_firmware.screens.menus.settings import SettingsMenu
from glovebox_firmware.screens.notice import Notice
from glovebox_firmware.screens.playing.new_game import NewGame
from glovebox_firmware.screens.playing.pause import Pause
from glovebox_firmware.screens.playing.result import Result
from glovebox_firmware.screens.workshop.self_test import Workshop
from glovebox_tools.languages.phrase import english
from glovebox_tools.simulator.device import Device
from glovebox_tools.simulator.old_scripts.layout import Rows, arranged, forget_others, literal

_GAMES = ("Play GearIt", "Play EasyPass > quick")
_HOME_END = ("Puzzles", "Past games and tally", "Settings")
_NEW_GAME = ("Start", "Left seat = 29", "Near seat = 29", "Right seat = 29", "Far seat = 29", "Player 1 = 3")
# Each game's options: those always shown, and those that RIGHT on Start unfolded, above Series.
OPTIONS: dict[str, tuple[Rows, Rows]] = {
    "gearit": (("Edition = 2", "Laps = 9", "Gearbox = 3", "Overtake = 2", "Spin = 2", "Deck = 2"), ()),
    "easypass": (("Entry = 2",), ("Blues = 4",)),
}
SETTINGS = (
    "Brightness = 5",
    "Animation = 4",
    "Colours = 2",
    "Hints = 2",
    "Seats = 2",
    "Rotate lights = 4",
    "Set-up and self-test",
)
WORKSHOP = ("Guided set-up", "Test the buttons", "Test the LEDs", "Test the screen")
LESSONS = ("GearIt lesson", "EasyPass lesson")
_BY_KIND: dict[type[Menu], Rows] = {
    Pause: ("Play on > hint", "Undo", "Hint", "Rules", "Settings", "Save and go home", "Go home (not saved)"),
    Result: ("Rematch", "Next game", "Look back > learn", "Undo", "Home", "Learn from mistakes"),
    SettingsMenu: (*SETTINGS, "Type = 2", "Guard = 2"),
    Workshop: WORKSHOP,
    Lessons: LESSONS,
    Puzzles: ("Start", "Puzzle", "Ten further", "Game = 2"),
    PastGames: ("Tally of wins", "Newer games", "[0-9]*: *", "Older games", "* older * gone"),
}
_BY_TITLE: dict[str, Rows] = {
    "Lesson paused": ("Go on > hint", "Read it again", "Hint", "Leave the lesson"),
    "Looking back": ("Look on", "Play on from here", "Learn from mistakes"),
    "Puzzle [0-9]*": ("Try on > hint", "Hint", "What is asked[?]", "Leave the puzzle"),
    "Mistake [0-9]*": (
        "Try on > hint",
        "Hint",
        "Show what went wrong",
        "Skip this one",
        "Leave the mistakes",
    ),
}
_ONE_PAGE = ("Why *", "Well played", "Good move", "Not that one", "Learn from mistakes")


class Version2:
    def __init__(self, device: Device) -> None:
        self._device = device
        self._laid: WeakKeyDictionary[Menu, list[Entry]] = WeakKeyDictionary()
        self._chosen: WeakKeyDictionary[Menu, str] = WeakKeyDictionary()  # the label at its last press
        self._lay_out(None)

    def press(self, button: int) -> None:
        before = self._device.app.screen
        self._device.app.settings.puzzle_game = 0  # Puzzles always opened on the same game
        if isinstance(before, Menu):
            self._chosen[before] = before.entries[before.at].label
        self._device.press([button])
        self._lay_out(before)

    def _lay_out(self, before: Screen | None) -> None:
        menu = self._device.app.screen
        if isinstance(menu, Notice) and any(fnmatchcase(english(menu.title), title) for title in _ONE_PAGE):
            menu.pages = menu.pages[:1]
        if not isinstance(menu, Menu) or self._laid.get(menu) is menu.entries:
            return
        # A menu that makes its rows afresh when it is come back to keeps its place by label.
        label = self._chosen.get(menu) if menu is not before else None
        label = label or menu.entries[menu.at].label
        menu.entries = self._laid[menu] = self._entries(menu)
        menu.at = next((at for at, entry in enumerate(menu.entries) if entry.label == label), 0)
        self._device.app.hold_off()
        self._device.settle()

    def _entries(self, menu: Menu) -> list[Entry]:
        if isinstance(menu, NewGame):
            return _new_game(menu)
        if isinstance(menu, Home):
            added = [name for name in catalog.NAMES if isinstance(catalog.about(name), AddedGame)]
            last = [f"Play {literal(catalog.title(name))} > quick" for name in added]
            first = (*_GAMES, "Learn to play") if menu.app.saves.current else ("Learn to play", *_GAMES)
            return arranged(menu.entries, ("Continue *", *first, *_HOME_END, *last))
        for kind, rows in _BY_KIND.items():
            if isinstance(menu, kind):
                return arranged(menu.entries, rows)
        for title, rows in _BY_TITLE.items():
            if fnmatchcase(english(menu.title), title):
                return arranged(menu.entries, rows)
        return menu.entries


def _new_game(menu: NewGame) -> list[Entry]:
    name = menu._name
    rules = catalog.rules(name)
    labels = {option: literal(capital(option)) for option, _ in rules.OPTIONS}
    usual, later = OPTIONS.get(name) or (
        [label for option, label in labels.items() if option not in rules.LATER_OPTIONS],
        [label for option, label in labels.items() if option in rules.LATER_OPTIONS],
    )
    shown = arranged(menu.entries, (*_NEW_GAME, *usual))
    more = arranged([entry for entry in menu.entries if entry not in shown], (*later, "Series = 4"))
    forget_others(menu.entries, shown + more)
    if any(entry.index for entry in more):
        return shown + more

    def unfold() -> None:
        shown[0].side, menu.at = None, len(shown)
        shown.extend(more)

    menu.title = tr("New %s game") % catalog.title(name)
    shown[0].side = Entry(tr("more"), unfold)
    return shown
