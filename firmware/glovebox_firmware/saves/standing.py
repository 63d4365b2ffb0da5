"""What carries from one game to the next: ratings, records, cups, and the games that wait to be finished.

The current game's result can still be undone. So, as with the tally, it is added in whenever these are read,
and stored only when another game takes its place.
"""

from __future__ import annotations

from struct import pack, unpack
from typing import TYPE_CHECKING, Final

from glovebox_engine import rating
from glovebox_engine.opponent import LADDER
from glovebox_firmware.page import page_only
from glovebox_firmware.saves import players
from glovebox_firmware.saves.players import Book
from glovebox_firmware.saves.saved import (
    CAUSE,
    COPY,
    COUNTED,
    CUP_KEYS,
    CUPS,
    DRAWN,
    FAMILY,
    FIRST,
    FOLLOWS,
    FRIEND,
    GUEST,
    MOVED,
    OPENED,
    UNKNOWN,
    WAITING,
    SavedGame,
)

if TYPE_CHECKING:
    from glovebox_firmware.saves.cups import Contest
    from glovebox_firmware.saves.players import Note
    from glovebox_firmware.saves.saves import Saves

MOST_CUPS: Final = 6
_MOST_WAITING: Final = 12
_ROW = "<IIBB"  # a waiting game's place, its game's id, the level that it is owed to or 0, and by whom
_ROW_SIZE: Final = 10


class Ledger:
    """The notes as they will be once the current game has made way."""

    def __init__(self, saves: Saves) -> None:
        self.saves = saves
        self._changes: dict[tuple[int, int], bytes] = {}
        note = saves.note(FAMILY, WAITING)
        self.settled = int.from_bytes(note[:4], "little")  # the last place whose loss was made final
        self.waiting = [unpack(_ROW, note[at : at + _ROW_SIZE]) for at in range(4, len(note), _ROW_SIZE)]
        saved = saves.current
        if saved and saved.winner:
            self._count(saved)
        self.contests: list[Contest] = []
        if any([saves.note(FAMILY, CUPS + at) for at in range(CUP_KEYS)]) or (saved and saved.series[0]):
            from glovebox_firmware.saves import cups

            self.contests = cups.load(self)

    def note(self, game: int, key: int) -> bytes:
        return self._changes.get((game, key), self.saves.note(game, key))

    def keep(self, notes: list[Note]) -> None:
        for game, key, data in notes:
            self._changes[game, key] = data

    def contest_of(self, saved: SavedGame) -> Contest | None:
        """The series or cup whose latest game this is."""
        for contest in self.contests:
            if contest.playing == saved.label:
                return contest
        return None

    def is_full(self) -> bool:
        """Whether there is no room for another series or cup."""
        return len([contest for contest in self.contests if contest.next()]) >= MOST_CUPS

    def rating(self, game: int, id: int, before: bool = False) -> bytes:
        """A rated game that the player has put aside is taken as a loss. `before` omits the current one."""
        now = Book(self.saves if before else self, game, id).rating
        for _, its_game, level, owner in self.waiting:
            if level in LADDER and (its_game, owner) == (game, id):
                now = rating.after(now, level, rating.LOSS)
        return now

    def start(self, saved: SavedGame, contest: Contest | None = None) -> None:
        """Make a game current, as the next of this contest, and write all that follows: all or nothing.

        A game that is already in the saves goes on as itself.
        """
        saves, last = self.saves, self.saves.current
        for other in self.contests:
            if last and other.playing == last.label and (last.winner or not last.begun):
                other.playing = 0
        if saved.number:
            self._take_up(saved)
        elif contest:
            contest.playing = saves.next_number
        if last and last.begun and not last.winner:
            self.waiting.append((last.number, last.game, max(last.seats) * last.is_owed(), _person(last)))
        saves.start(saved, self._notes())

    @page_only
    def retire(self) -> None:
        """If the current game is finished, write all that follows from it now, and leave none current."""
        last = self.saves.current
        if last and last.winner:
            contest = self.contest_of(last)
            if contest:
                contest.playing = 0
            self.saves.retire(self._notes())

    def _notes(self) -> list[Note]:
        self._keep_waiting()
        for contest in self.contests:
            self.keep([contest.note()])
        return [(game, key, data) for (game, key), data in sorted(self._changes.items())]

    def _take_up(self, saved: SavedGame) -> None:
        """A game that was put aside moves to the end of the logs, and keeps its number for players."""
        from glovebox_firmware.saves.moved import with_place

        listed = [row for row in self.waiting if row[0] == saved.number]
        if listed:
            self.waiting.remove(listed[0])
        elif saved.number <= self.settled and saved.is_owed():
            saved.flags |= COUNTED
        if saved.series[0] and not saved.players:
            from glovebox_firmware.saves import cups

            cups.adopt(self, saved)
        if not self.contest_of(saved):
            saved.series = 0, 0, 0
        self.keep([(FAMILY, MOVED, with_place(self.note(FAMILY, MOVED), saved.number))])
        saved.origin, saved.players = saved.label, (saved.player(1), saved.player(2))

    def _keep_waiting(self) -> None:
        """Trim the list of waiting games. One that is dropped can be continued, but its loss is final."""
        rows = self.waiting
        while rows and (len(rows) > _MOST_WAITING or rows[0][0] <= self.saves.dropped):
            free = [row for row in rows if not row[2] and rows[0][0] > self.saves.dropped]
            place, game, level, owner = rows.pop(rows.index(free[0]) if free[:-1] else 0)
            if level in LADDER and self.knows(owner):
                book, self.settled = Book(self, game, owner), place
                book.rating = rating.after(book.rating, level, rating.LOSS)
                self.keep(book.notes())
        note = pack("<I", self.settled) + b"".join([pack(_ROW, *row) for row in rows])
        self.keep([(FAMILY, WAITING, note if any(note) else b"")])

    def knows(self, id: int) -> bool:
        return id in (GUEST, players.nameless(self)) or bool(self.note(FAMILY, id))

    def _count(self, saved: SavedGame) -> None:
        cause, you = saved.flags & CAUSE, saved.lone_person()
        if cause in (COPY, OPENED):
            return
        helped = 3 * (cause not in (0, UNKNOWN))
        if you and self.knows(_person(saved)) and max(saved.seats) in LADDER:
            book, level = Book(self, saved.game, _person(saved)), max(saved.seats)
            column = _column(saved, you)
            book.record[helped + column] = min(book.record[helped + column] + 1, 0xFFFF)
            if not helped + column:
                book.record[6] = max(book.record[6], LADDER.index(level) + 1)
            if saved.can_rate():
                book.rating = rating.after(book.rating, level, (rating.WIN, rating.LOSS, rating.DRAW)[column])
            self.keep(book.notes())
        elif not you and self.note(FAMILY, saved.player(1)) and self.note(FAMILY, saved.player(2)):
            low, high = sorted(saved.players)
            if high >= FRIEND:
                return
            found, column = players.rivals(self, low), helped + _column(saved, saved.players.index(low) + 1)
            counts = found.setdefault(high, [0] * 6)
            counts[column] = min(counts[column] + 1, 0xFFFF)
            self.keep([players.rivals_note(low, found)])


def _person(saved: SavedGame) -> int:
    return saved.player(saved.lone_person() or 1)


def _column(saved: SavedGame, player: int) -> int:
    """0 for this player's win, 1 for their loss and 2 for a draw."""
    return 2 if saved.winner == DRAWN else int(saved.winner != player)


def rating_now(saves: Saves, game: int, id: int = FIRST) -> bytes:
    return Ledger(saves).rating(game, id)


def start(saves: Saves, saved: SavedGame) -> None:
    """Make a game current. If it has a `contest`, that is begun or goes on with it."""
    ledger, contest = Ledger(saves), saved.contest
    if contest:
        ledger.contests = [other for other in ledger.contests if other.key != contest.key] + [contest]
        saved.contest = None
    ledger.start(saved, contest)


def rematch(saves: Saves, old: SavedGame, seed: int) -> SavedGame:
    """The next game at this table: everyone keeps their seat, and the other side is Player 1."""
    saved = SavedGame(old.game, old.options, seed, (old.seats[1], old.seats[0]), 1 - old.first)
    saved.flags = old.flags & FOLLOWS
    players.seat(Ledger(saves), saved, (old.player(2), old.player(1)))
    return saved
