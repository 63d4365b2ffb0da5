"""Setting a game up: who plays, who starts, and the rules in force."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from glovebox_engine import catalog, rating
from glovebox_engine.opponent import LADDER, PERSON, level_name
from glovebox_engine.phrases import tr
from glovebox_firmware.draw.colours import AMBER, GREEN, RED, WHITE
from glovebox_firmware.draw.figures import light_figure
from glovebox_firmware.draw.letters import capital
from glovebox_firmware.referee import seated
from glovebox_firmware.saves import players, standing
from glovebox_firmware.saves.saved import FOLLOWS, GUEST, SavedGame
from glovebox_firmware.screens.kit import kit_for
from glovebox_firmware.screens.menu import Entry
from glovebox_firmware.screens.picture_menu import GO, PictureMenu, initial, picture_of
from glovebox_firmware.screens.playing.seats import Seats, sides

if TYPE_CHECKING:
    from glovebox_firmware.screens.base import Screen, Shell

# A seat's values: a person and the three named levels, one that follows the rating, and the whole ladder.
_FOLLOWER: Final = 4
_SEAT_LEVELS = (0, 1, 2, 3, -1) + LADDER
_SEATS = (tr("Left seat"), tr("Right seat"), tr("Near seat"), tr("Far seat"))
_ONE = "....1.... ...11.... ..111.... ....1.... ....1.... ....1.... ..11111.."
_TALLY = ".1.1.1.1. .1.1.1.22 .1.1.221. .1.221.1. .221.1.1. 21.1.1.1. .1.1.1.1."


def easy_games(app: Shell) -> Screen:
    """A choice of games, each in its short form against the lowest rung."""

    def entry(name: str) -> Entry:
        return Entry(
            catalog.title(name), opens=lambda: NewGame(app, name, True, True), picture=picture_of(name)
        )

    return PictureMenu(app, app.screen, tr("A quick, easy game"), [entry(name) for name in catalog.NAMES])


class NewGame(PictureMenu):
    rows = 5

    def __init__(self, app: Shell, name: str, quick: bool = False, gentle: bool = False) -> None:
        """It offers the last choices again, but `quick` takes the short form.

        `gentle` is the game after a lesson: the usual rules, against the lowest rung.
        """
        super().__init__(app, app.screen, tr("New %s game") % catalog.title(name), [])
        self._name = name
        self._ledger, self._players = standing.Ledger(app.saves), players.everyone(app.saves)
        last, about = app.saves.current, catalog.about(name)
        self._start = Entry(tr("Start"), self._begin, picture=GO)
        self._seats = [self._seat(side) for side in (0, 1)]
        if gentle:
            people = [seat.index for seat in self._seats if not self._wanted(seat)[0]]
            self._seats[0].index, self._seats[1].index = max(people + [0]), _FOLLOWER + 1
        self._starter = Entry(
            tr("Player 1"),
            None,
            (tr("toss"),) + sides(app),
            gentle,
            (tr("Player 1 moves first"),),
            picture=_ONE,
        )
        notes = (tr("A single game"),) + (tr("Player 1 alternates"),) * 3
        lengths = [tr("no")] + [tr("first to %d") % wins for wins in (2, 3, 4)]
        self._series = Entry(tr("Series"), self._explain, lengths, 0, notes, picture=_TALLY)

        self._kit, self._offered = kit_for(name), about.rules().OPTIONS  # kept, as an import is slow
        kit, short = self._kit, about.QUICK if quick else {}
        chosen = last.options if last and last.game == about.ID and not gentle else b""
        self._options: list[Entry] = []
        self._short: Entry | None = None
        for at, (option, values) in enumerate(self._offered):
            label, words, picture = kit.option(option, values)
            entry = Entry(
                label, self._explain, words, 0, kit.notes(option), picture=picture or initial(label)
            )
            if option in short:
                entry.index, self.title, self._short = (
                    values.index(short[option]),
                    tr("Quick %s") % about.TITLE,
                    entry,
                )
            elif at < len(chosen):
                entry.index = chosen[at] % len(values)
            self._options.append(entry)
        self.entries = [self._start] + self._seats + [self._starter, self._series] + self._options
        self._explain()

    def _seat(self, side: int) -> Entry:
        """The players' names end the list of values, so that LEFT from "guest" reaches them at once."""
        values = [tr("guest") if self._players else level_name(PERSON)]
        values += [level_name(level) for level in range(1, _FOLLOWER)] + [tr("adaptive")]
        values += [tr("level %d") % (n + 1) for n in range(len(LADDER))] + [
            each.name for each in self._players
        ]
        last, ids = self.app.saves.current, [each.id for each in self._players]
        level, id = (last.seats[side ^ last.first], last.player(1 + (side ^ last.first))) if last else (0, 0)
        if last and level and last.flags & FOLLOWS:
            level = -1
        if not last and side < len(ids):
            id = ids[side]
        index = _SEAT_LEVELS.index(level) if level in _SEAT_LEVELS else 0
        if id in ids:
            index = len(_SEAT_LEVELS) + ids.index(id)
        return Entry(_SEATS[2 * self.app.settings.face_to_face + side], self._explain, tuple(values), index)

    def light(self, cells: bytearray) -> None:
        """A seat's row shows who sits there: a player's picture, a person, or a robot over its strength."""
        super().light(cells)
        if self.entries[self.at] not in self._seats:
            return
        side = self._seats.index(self.entries[self.at])
        at, level = self._seats[side].index - len(_SEAT_LEVELS), self._level(side)
        if at >= 0:
            from glovebox_firmware.draw.badges import light_badge

            light_badge(cells, self._players[at].picture, WHITE)
            return
        light_figure(cells, side, level > 0, WHITE)
        for x in range(1 + LADDER.index(level) * 8 // (len(LADDER) - 1) if level else 0):
            cells[72 + x] = (GREEN, AMBER, RED)[x // 3]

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
            place = LADDER.index(level) + 1 if level else 0, len(LADDER)
            if not level:
                note = tr("Rated %d") % rating.figure(self._rating(id)) if id else tr("Someone at the table")
            elif wanted < 0:
                note = tr("Suits the rating: %d of %d") % place
            elif level == wanted:
                note = tr("%s: level %d of %d") % ((capital(level_name(level)),) + place)
            else:
                note = tr("This board stops at %d/%d") % place
            seat.notes = (note,)
        last = self.app.saves.current
        pitch = self._short and self._short.note() or self._kit.pitch(self._chosen())
        owed = tr("Game in play: a loss for now")
        self._start.notes = (self._fault() or (owed if last and last.is_owed() else pitch),)

    def _chosen(self) -> dict[str, str]:
        return {name: values[row.index] for (name, values), row in zip(self._offered, self._options)}

    def _fault(self) -> str:
        left, right = [self._wanted(seat)[1] for seat in self._seats]
        if left and left == right:
            return tr("One player, in both seats")
        if self._series.index and self._ledger.is_full():
            return tr("First end one under Cups")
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
