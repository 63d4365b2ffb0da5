"""The series and cups that are under way: who is in each, what they play, and its next game."""

from __future__ import annotations

from struct import pack, unpack
from typing import TYPE_CHECKING, Final

from glovebox_engine.cup import DRAW, SERIES, Cup
from glovebox_firmware.saves import players
from glovebox_firmware.saves.saved import CUP_KEYS, CUPS, DAMAGED, DRAWN, FAMILY, FOLLOWS, SavedGame

if TYPE_CHECKING:
    from typing import Protocol

    from glovebox_firmware.saves.players import Note, Rated
    from glovebox_firmware.saves.saves import Saves

    class Ledger(Rated, Protocol):
        """What this needs of `standing.Ledger`."""

        saves: Saves
        contests: list[Contest]

        def keep(self, notes: list[Note]) -> None: ...
        def contest_of(self, saved: SavedGame) -> Contest | None: ...


_HEAD = "<I8B"
_HEAD_SIZE: Final = 12


class Contest(Cup):
    """In a series, entrant 0 has the left seat."""

    def __init__(
        self, key: int, kind: int, entrants: list[tuple[int, int]], games: list[tuple[int, bytes]]
    ) -> None:
        """An entrant is a level and a player's id. The games, each an id and its options, come in turn."""
        super().__init__(kind, len(entrants))
        self.key, self.entrants, self.games = key, entrants, games
        self.flags = 0  # FOLLOWS, in a series against the adaptive computer
        self.playing = 0  # the label of its game in play

    def note(self) -> Note:
        """Nothing is kept of one that has been won."""
        if not self.next():
            return FAMILY, self.key, b""
        small = self.score() + (self.kind, self.starter, self.flags, self.size, len(self.games))
        pieces = [pack(_HEAD, self.playing, *small)] + [bytes(entrant) for entrant in self.entrants]
        pieces += [pack("<IB", game, len(options)) + options for game, options in self.games]
        return FAMILY, self.key, b"".join(pieces) + bytes(self.results)

    def score(self) -> tuple[int, int, int]:
        """A series' wins needed and each side's so far; or 0, a cup's next game and its number of games."""
        if self.kind == SERIES:
            return self.wins, self.points(0) // 2, self.points(1) // 2
        return 0, len(self.results) + 1, self.length()

    def seating(self) -> tuple[int, int]:
        """Who is on the left and the right in the last fixture. Whoever has just played keeps their seat."""
        left, right = 0, 1
        for one, two in self.fixtures():
            left, right = (two, one) if two == left or one == right else (one, two)
        return left, right

    def game(self) -> tuple[int, bytes]:
        return self.games[len(self.results) % len(self.games)]

    def next_game(self, ledger: Ledger, seed: int) -> SavedGame:
        """For `Shell.play`."""
        fixture = self.next()
        assert fixture
        one, two = [self.entrants[entrant] for entrant in fixture]
        game, options = self.game()
        saved = SavedGame(game, options, seed, (one[0], two[0]), self.seating().index(fixture[0]))
        saved.flags, saved.contest = self.flags, self
        players.seat(ledger, saved, (one[1], two[1]))
        saved.players = saved.player(1), saved.player(2)
        saved.series = self.score()
        return saved


def free_key(ledger: Ledger) -> int:
    """For a new contest, or 0 if there is no room for one."""
    taken = [contest.key for contest in ledger.contests]
    return ([key for key in range(CUPS, CUPS + CUP_KEYS) if key not in taken] + [0])[0]


def series_like(key: int, saved: SavedGame, wins: int, score: tuple[int, ...] = (0, 0)) -> Contest:
    """A series in which a game like this is next, when the left and right sides have this score."""
    sides = (2, 1) if saved.first else (1, 2)
    entrants = [(saved.seats[number - 1], saved.player(number)) for number in sides]
    series = Contest(key, SERIES, entrants, [(saved.game, saved.options)])
    series.wins, series.starter, series.flags = wins, saved.first + sum(score) & 1, saved.flags & FOLLOWS
    series.results = bytearray(b"\0" * score[0] + b"\1" * score[1])
    return series


def first_of_series(ledger: Ledger, saved: SavedGame, wins: int) -> SavedGame:
    """In place of a single game. The ledger must not be full."""
    return series_like(free_key(ledger), saved, wins).next_game(ledger, saved.seed)


def adopt(ledger: Ledger, saved: SavedGame) -> None:
    """Make a contest for a series from an earlier release, which stored the score only in its games."""
    key = free_key(ledger)
    if key and not ledger.contest_of(saved):
        ledger.contests.append(series_like(key, saved, saved.series[0], saved.series[1:]))
        ledger.contests[-1].playing = saved.label


def load(ledger: Ledger) -> list[Contest]:
    """The contests, with the current game's result added. If that wins one, its winner gets the cup."""
    notes = [(key, ledger.note(FAMILY, key)) for key in range(CUPS, CUPS + CUP_KEYS)]
    ledger.contests = [_unpacked(key, note) for key, note in notes if note]
    saved = ledger.saves.current
    if saved and saved.series[0] and not saved.players:
        adopt(ledger, saved)
    contest = ledger.contest_of(saved) if saved and saved.winner else None
    fixture = contest.next() if contest else None
    if saved and contest and fixture:
        contest.record(DRAW if saved.winner == DRAWN else fixture[saved.winner - 1])
        if contest.kind != SERIES and not contest.next():
            winner = players.player(ledger, contest.entrants[contest.champion()][1])
            if winner:
                winner.cups = min(winner.cups + 1, 255)
                ledger.keep([winner.note()])
    return ledger.contests


def _unpacked(key: int, note: bytes) -> Contest:
    playing, wins, _, _, kind, starter, flags, size, count = unpack(_HEAD, note[:_HEAD_SIZE])
    at = _HEAD_SIZE + 2 * size
    contest = Contest(key, kind, [(note[each], note[each + 1]) for each in range(_HEAD_SIZE, at, 2)], [])
    for _ in range(count):
        game, length = unpack("<IB", note[at : at + 5])
        contest.games.append((game, note[at + 5 : at + 5 + length]))
        at += 5 + length
    contest.playing, contest.wins, contest.starter, contest.flags = playing, wins, starter, flags
    contest.results = bytearray(note[at:])
    return contest


def game_in_play(saves: Saves, contest: Contest) -> SavedGame | None:
    """Its unfinished game, unless that has been dropped or damaged."""
    current = saves.current
    if current and current.label == contest.playing:
        return None if current.winner else current
    for saved in saves.past() if contest.playing else ():
        if saved.label == contest.playing:
            return None if saved.flags & DAMAGED else saved
        if saved.number < contest.playing:
            break
    return None


def end(saves: Saves, contest: Contest) -> None:
    """End a contest with no winner. Its games stay, and an unfinished one can be continued by itself."""
    current = saves.current
    if current and current.label == contest.playing:
        current.series = 0, 0, 0
        saves.reseat(current.seats)
    saves.keep(FAMILY, contest.key, b"")
