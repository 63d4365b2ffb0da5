"""Setting a game up: who plays, who starts, and the rules in force."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from glovebox_engine import catalog, rating
from glovebox_engine.opponent import LADDER, LEVELS, PERSON
from glovebox_firmware.referee import seated
from glovebox_firmware.saves import players, standing
from glovebox_firmware.saves.saved import FOLLOWS, GUEST, SavedGame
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
        """It offers the last choices again, but `quick` takes the short form.

        `gentle` is the game after a lesson: the usual rules, against the lowest rung.
        """
        super().__init__(app, app.screen, "New %s game" % catalog.title(name), [])
        self._name = name
        self._ledger, self._players = standing.Ledger(app.saves), players.everyone(app.saves)
        last, about = app.saves.current, catalog.about(name)
        self._start = Entry("Start", self._begin)
        self._seats = [self._seat(side) for side in (0, 1)]
        if gentle:
            people = [seat.index for seat in self._seats if not self._wanted(seat)[0]]
            self._seats[0].index, self._seats[1].index = max(people + [0]), _FOLLOWER + 1
        self._starter = Entry("Player 1", None, ("toss",) + sides(app), gentle, ("Player 1 moves first",))
        notes = ("A single game",) + ("Player 1 alternates",) * 3
        self._series = Entry("Series", self._explain, _SERIES, 0, notes)

        kit, short = kit_for(name), about.QUICK if quick else {}
        chosen = last.options if last and last.game == about.ID and not gentle else b""
        self._options: list[Entry] = []
        self._short: Entry | None = None
        for at, (option, values) in enumerate(about.rules().OPTIONS):
            entry = Entry(capital(option), self._explain, values, 0, kit.notes(option))
            if option in short:
                entry.index, self.title, self._short = (
                    values.index(short[option]),
                    "Quick " + about.TITLE,
                    entry,
                )
            elif at < len(chosen):
                entry.index = chosen[at] % len(values)
            self._options.append(entry)
        self.entries = [self._start] + self._seats + [self._starter, self._series] + self._options
        self._explain()

    def _seat(self, side: int) -> Entry:
        """The players come last, and so just before the guest."""
        values = ["guest" if self._players else "person"] + list(LEVELS[1:_FOLLOWER]) + ["adaptive"]
        values += ["level %d" % (n + 1) for n in range(len(LADDER))] + [each.name for each in self._players]
        last, ids = self.app.saves.current, [each.id for each in self._players]
        level, id = (last.seats[side ^ last.first], last.player(1 + (side ^ last.first))) if last else (0, 0)
        if last and level and last.flags & FOLLOWS:
            level = -1
        if not last and side < len(ids):
            id = ids[side]
        index = _SEAT_LEVELS.index(level) if level in _SEAT_LEVELS else 0
        if id in ids:
            index = len(_SEAT_LEVELS) + ids.index(id)
        return Entry(capital(sides(self.app)[side]) + " seat", self._explain, tuple(values), index)

    def _wanted(self, seat: Entry) -> tuple[int, int]:
        """A seat's level, which is -1 for the adaptive one, and its player's id."""
        at = seat.index - len(_SEAT_LEVELS)
        return (_SEAT_LEVELS[seat.index], GUEST) if at < 0 else (PERSON, self._players[at].id)

    def _rating(self, id: int) -> bytes:
        return self._ledger.rating(catalog.game_id(self._name), id or players.nameless(self._ledger))

    def _level(self, side: int) -> int:
        """The level that a seat's value comes to on this board."""
        level = self._wanted(self._seats[side])[0]
        if level < 0:
            level = rating.level_for(self._rating(self._wanted(self._seats[1 - side])[1]))
        return seated(self._name, self.app.port.edition(), (level, PERSON))[0]

    def _explain(self) -> None:
        """Bring the notes up to date with the rows."""
        for side, seat in enumerate(self._seats):
            (wanted, id), level = self._wanted(seat), self._level(side)
            place = "%d of %d" % (LADDER.index(level) + 1, len(LADDER)) if level else ""
            if not level:
                note = "Rated %d" % rating.figure(self._rating(id)) if id else "Someone at the table"
            elif wanted < 0:
                note = "Suits the rating: " + place
            else:
                note = (
                    capital(LEVELS[level]) + ": level " + place
                    if level == wanted
                    else "This board stops at " + place.replace(" of ", "/")
                )
            seat.notes = (note,)
        last = self.app.saves.current
        pitch = self._short and self._short.note() or kit_for(self._name).pitch(self._chosen())
        owed = "Game in play: a loss for now"
        self._start.notes = (self._fault() or (owed if last and last.is_owed() else pitch),)

    def _chosen(self) -> dict[str, str]:
        return {row.label.lower(): row.values[row.index] for row in self._options}

    def _fault(self) -> str:
        left, right = [self._wanted(seat)[1] for seat in self._seats]
        if left and left == right:
            return "One player, in both seats"
        if self._series.index and self._ledger.is_full():
            return "First end one under Cups"
        return ""

    def _begin(self) -> None:
        app, name, starter = self.app, self._name, self._starter.index
        if self._fault():
            self.refuse(self._fault())
            return
        first = starter - 1 if starter else app.port.entropy() >> 7 & 1
        wanted = [self._wanted(self._seats[side]) for side in (first, 1 - first)]
        options = bytes([entry.index for entry in self._options])
        seats = self._level(first), self._level(1 - first)
        saved = SavedGame(catalog.game_id(name), options, app.port.entropy(), seats, first)
        players.seat(self._ledger, saved, (wanted[0][1], wanted[1][1]))
        saved.flags = FOLLOWS if sorted([level for level, _ in wanted]) == [-1, PERSON] else 0
        if self._series.index:
            from glovebox_firmware.saves.cups import first_of_series

            saved = first_of_series(self._ledger, saved, self._series.index + 1)
            saved.seats = seats
        screen = Seats(app, self, saved, kit_for(name).advice(self._chosen()))
        screen.motion = None if starter else screen.toss()
        app.show(screen)
