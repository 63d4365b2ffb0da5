"""Setting a game up: who plays, who starts, and the rules in force."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from glovebox_engine import catalog, rating
from glovebox_engine.opponent import LADDER, LEVELS, PERSON
from glovebox_firmware.referee import seated
from glovebox_firmware.saves import standing
from glovebox_firmware.saves.saved import FOLLOWS, SavedGame
from glovebox_firmware.screens.kit import kit_for
from glovebox_firmware.screens.menu import Entry, Menu
from glovebox_firmware.screens.playing.seats import Seats, sides

if TYPE_CHECKING:
    from glovebox_firmware.screens.base import Shell

# A seat's values: a person and the three named levels, one that follows the rating, and the whole ladder.
_FOLLOWER: Final = 4
_SEAT_LEVELS = (0, 1, 2, 3, -1) + LADDER
_SERIES = ("no", "first to 2", "first to 3", "first to 4")


def capital(word: str) -> str:
    return word[0].upper() + word[1:]


class NewGame(Menu):
    rows = 5

    def __init__(self, app: Shell, name: str, quick: bool = False, gentle: bool = False) -> None:
        """It offers the last choices again, but `quick` takes the short form and `gentle` the lowest rung."""
        super().__init__(app, app.screen, "New %s game" % catalog.title(name), [])
        self._name = name
        self._rating = standing.rating_now(app.saves, catalog.game_id(name))
        last, about = app.saves.current, catalog.about(name)
        self._start = Entry("Start", self._begin, notes=(self._warning() or about.PITCH,))
        self._seats = [self._seat(side) for side in (0, 1)]
        if gentle:
            self._seats[0].index, self._seats[1].index = 0, _FOLLOWER + 1
        self._starter = Entry("Player 1", None, ("toss",) + sides(app), gentle, ("Player 1 moves first",))
        self._series = Entry("Series", None, _SERIES, 0, ("A single game",) + ("Player 1 alternates",) * 3)

        kit, short = kit_for(name), about.QUICK if quick else {}
        chosen = last.options if last and last.game == about.ID else b""
        self._options: list[Entry] = []
        for at, (option, values) in enumerate(about.rules().OPTIONS):
            entry = Entry(capital(option), None, values, 0, kit.notes(option))
            if option in short:
                entry.index, self.title = values.index(short[option]), "Quick " + about.TITLE
                self._start.notes = (self._warning() or entry.note() or about.PITCH,)
            elif at < len(chosen):
                entry.index = chosen[at] % len(values)
            self._options.append(entry)
        self.entries = [self._start] + self._seats + [self._starter, self._series] + self._options

    def _warning(self) -> str:
        last = self.app.saves.current
        if last and standing.series_goes_on(last):
            return "Ends your series"
        return "Ends your unfinished game" if last and last.moves and not last.winner else ""

    def _seat(self, side: int) -> Entry:
        values = (
            LEVELS[:_FOLLOWER] + ("adaptive",) + tuple(["level %d" % (n + 1) for n in range(len(LADDER))])
        )
        notes = ["Someone at the table"]
        for level in _SEAT_LEVELS[1:]:
            if level < 0:
                notes.append("Suits your rating, %d" % rating.figure(self._rating))
            elif self._level(level) != level:
                top = LADDER.index(self._level(level)) + 1
                notes.append("This board stops at %d/%d" % (top, len(LADDER)))
            else:
                notes.append("Computer: %s, %d/%d" % (LEVELS[level], LADDER.index(level) + 1, len(LADDER)))
        last = self.app.saves.current
        level = last.seats[side ^ last.first] if last else 0
        if last and level and last.flags & FOLLOWS:
            level = -1
        index = _SEAT_LEVELS.index(level) if level in _SEAT_LEVELS else 0
        return Entry(capital(sides(self.app)[side]) + " seat", None, values, index, notes)

    def _level(self, wanted: int) -> int:
        """The level that a seat's value comes to on this board."""
        level = rating.level_for(self._rating) if wanted < 0 else wanted
        return seated(self._name, self.app.port.edition(), (level, PERSON))[0]

    def _begin(self) -> None:
        app, name, starter = self.app, self._name, self._starter.index
        wanted = [_SEAT_LEVELS[seat.index] for seat in self._seats]
        left, right = [self._level(level) for level in wanted]
        first = starter - 1 if starter else app.port.entropy() >> 7 & 1
        options = bytes([entry.index for entry in self._options])
        seats = (right, left) if first else (left, right)
        saved = SavedGame(catalog.game_id(name), options, app.port.entropy(), seats, first)
        saved.flags = FOLLOWS if -1 in wanted and 0 in wanted else 0
        saved.series = self._series.index and self._series.index + 1, 0, 0
        advice = kit_for(name).advice({row.label.lower(): row.values[row.index] for row in self._options})
        screen = Seats(app, self, saved, advice)
        screen.motion = None if starter else screen.toss()
        app.show(screen)
