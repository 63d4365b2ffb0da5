"""Adds one box's saves to another's, so that nothing is there twice.

docs/playing/phone.md gives the rules.
"""

from __future__ import annotations

from struct import pack
from typing import TYPE_CHECKING

from glovebox_engine.opponent import LADDER
from glovebox_engine.phrases import tr
from glovebox_firmware.saves import cups, log, players, roster, standing, tally
from glovebox_firmware.saves.players import Book
from glovebox_firmware.saves.saved import DAMAGED, FAMILY, FIRST, GUEST, ROSTER, VISITOR, SavedGame
from glovebox_firmware.saves.standing import Ledger
from glovebox_tools.simulator.portable import friends, shelf
from glovebox_tools.simulator.portable.versions import BEHIND, LATER, SAME, identity, relation, take_moves

if TYPE_CHECKING:
    from glovebox_firmware.saves.cups import Contest
    from glovebox_firmware.saves.saves import Saves

    Pair = tuple[SavedGame, SavedGame | None, int]  # a game from outside, its copy here, and how they stand

_BETTER_PUZZLE = (0, 2, 1, 1)  # the rank of new, solved, missed and just missed


def add_games(saves: Saves, games: list[SavedGame]) -> tuple[int, int, int]:
    """Gives how many were added, brought up to date and known."""
    current = saves.current
    counts = _file(saves, _paired(saves, games))
    shelf.put_back(saves, current)
    return counts


def _paired(saves: Saves, games: list[SavedGame]) -> list[Pair]:
    """Find each game's copy here, closest matches first.

    A game played on from another's position has the same seed and first moves, so no copy is used twice.
    """
    stored: dict[object, list[SavedGame]] = {}
    for saved in shelf.everything(saves):
        stored.setdefault(identity(saved), []).append(saved)
    pairs: list[Pair] = [(game, None, SAME) for game in games]
    for wanted in (SAME, LATER, BEHIND):
        for at, (game, twin, _) in enumerate(pairs):
            for saved in [] if twin else stored.get(identity(game), []):
                if relation(saved, game) == wanted and not (wanted == LATER and saved.flags & DAMAGED):
                    stored[identity(game)].remove(saved)
                    pairs[at] = game, saved, wanted
                    break
    return pairs


def _file(saves: Saves, pairs: list[Pair]) -> tuple[int, int, int]:
    """Each new game is counted as if it had just been played here."""
    for game, twin, how in pairs:
        if not twin:
            game.number = game.origin = 0
            game.contest = _contest_awaiting(saves, game)
            standing.start(saves, game)
        elif how == LATER:
            if twin is not saves.current:
                standing.start(saves, twin)
            twin.flags = game.flags
            take_moves(saves, twin, game)
    added = len([twin for _, twin, _ in pairs if not twin])
    advanced = len([twin for _, twin, how in pairs if twin and how == LATER])
    return added, advanced, len(pairs) - added - advanced


def _contest_awaiting(saves: Saves, game: SavedGame) -> Contest | None:
    """The series or cup here of which this is the next game."""
    ledger = Ledger(saves)
    for contest in ledger.contests if any(game.series) else ():
        is_busy = contest.playing and not (
            saves.current and saves.current.winner and ledger.contest_of(saves.current) is contest
        )
        if contest.next() and not is_busy:
            due = contest.next_game(ledger, 0)
            if (due.game, due.series, due.players) == (game.game, game.series, game.players):
                return contest
    return None


class Merge:
    def __init__(self, saves: Saves, theirs: Saves) -> None:
        """Raises ValueError if there would be too many players."""
        self._saves, self._theirs, self._ledger = saves, theirs, Ledger(theirs)
        games = [saved for saved in shelf.everything(theirs)[::-1] if saved.game >= 0]
        self._labels = [saved.label for saved in games]
        self._pairs = _paired(saves, games)
        self._ids = self._known_players()
        self._strangers = [each for each in players.everyone(self._ledger) if each.id not in self._ids]
        self.added = self.advanced = self.known = self.left_out = 0
        together = len(players.everyone(saves)) + len(self._strangers)
        if together > players.MOST:
            raise ValueError(
                tr(
                    "With the backup's there would be %d players, and a box keeps %d."
                    " Nothing was changed: delete a player here, or give them their name in the backup."
                )
                % (together, players.MOST)
            )

    def run(self) -> None:
        saves, theirs, current = self._saves, self._theirs, self._saves.current
        self._add_players()
        for saved, _, _ in self._pairs:
            saved.players = self._id(saved.player(1)), self._id(saved.player(2))
        self.added, self.advanced, self.known = _file(saves, self._pairs)
        self._add_contests()
        shelf.put_back(saves, current)
        Ledger(saves).retire()  # so that no result is still to be added to what is compared below
        for game in sorted(set(theirs.noted() + [pair[0].game for pair in self._pairs]) - {FAMILY}):
            for id in [GUEST, FIRST] + [each.id for each in players.everyone(theirs) if each.id != FIRST]:
                if self._ledger.knows(id):
                    self._merge_book(game, id)
            self._merge_tally(game)
        self._merge_rivals()
        if theirs.settings.puzzles_solved > saves.settings.puzzles_solved:
            saves.settings.puzzles_solved = theirs.settings.puzzles_solved
            saves.save_settings()

    def _known_players(self) -> dict[int, int]:
        """The id here of each of theirs: by name, or else by their seat in a game that both boxes have."""
        saves, theirs = self._saves, self._theirs
        found = {each.id: friends.player_called(saves, each.name) for each in players.everyone(theirs)}
        found = {id: here for id, here in found.items() if here}
        for game, twin, _ in self._pairs:
            for id, here in [(game.player(number), twin.player(number)) for number in (1, 2)] if twin else []:
                both = (
                    theirs.note(FAMILY, id) and saves.note(FAMILY, here) and max(id, here) <= players.LAST_ID
                )
                if both and id not in found and here not in found.values():
                    found[id] = here
        return found

    def _add_players(self) -> None:
        saves = self._saves
        for each in self._strangers:
            self._ids[each.id] = each.id = roster.add(saves, each.name).id
            saves.keep(*each.note())
        if not self._theirs.note(FAMILY, ROSTER):  # their one nameless player is the first here
            self._ids[FIRST] = FIRST if Ledger(saves).knows(FIRST) else GUEST

    def _id(self, id: int) -> int:
        if friends.is_friend(id):
            return friends.friend_called(self._saves, friends.name_of(self._theirs, id))
        return id if id >= VISITOR else self._ids.get(id, GUEST)

    def _add_contests(self) -> None:
        """Take over a series or cup if it brings a new game or new moves, or is unstarted and not here yet.

        Any other is already here, or has been won or ended here since the backup was made.
        """
        news = [game for game, twin, how in self._pairs if any(game.series) and (not twin or how == LATER)]
        here = dict(zip(self._labels, [(twin or game).label for game, twin, _ in self._pairs]))
        for contest in self._ledger.contests:
            contest.entrants = [(level, self._id(id)) for level, id in contest.entrants]
            ledger, ids = Ledger(self._saves), {id for _, id in contest.entrants}
            alike = [
                each
                for each in ledger.contests
                if (each.kind, each.entrants, each.games) == (contest.kind, contest.entrants, contest.games)
                and contest.results[: len(each.results)] == each.results
            ]
            has_news = any([set(game.players) <= ids for game in news])
            if not (has_news or not (alike or contest.results or contest.playing)):
                continue
            contest.key = alike[0].key if alike else 0 if ledger.is_full() else cups.free_key(ledger)
            waits = any(
                [
                    label == contest.playing and not pair[0].winner
                    for label, pair in zip(self._labels, self._pairs)
                ]
            )
            contest.playing = here[contest.playing] if waits else 0
            if contest.key:
                ledger.retire()
                self._saves.keep(*contest.note())
            self.left_out += bool(contest.next() and not contest.key)

    def _merge_book(self, game: int, id: int) -> None:
        """A box drops its oldest games but keeps their counts, so of two counts the higher is taken."""
        mine, theirs = Book(self._saves, game, self._id(id)), Book(self._ledger, game, id)
        their_games, my_games = (
            _results(self._theirs, theirs, game, id),
            _results(self._saves, mine, game, self._id(id)),
        )
        if theirs.rating and (
            not mine.rating or their_games > my_games or (their_games == my_games and self.added)
        ):
            mine.rating = theirs.rating
        mine.record = _highest(mine.record, theirs.record)
        mine.puzzles = _best_puzzles(mine.puzzles, theirs.puzzles)
        if mine.rating or mine.puzzles or any(mine.record):
            self._saves.keep_all(mine.notes())

    def _merge_tally(self, game: int) -> None:
        for level in (0,) + LADDER:
            counts = tally.results(self._theirs, game, level, self._theirs.current)
            if any(counts):
                counts = _highest(counts, tally.results(self._saves, game, level, None))
                self._saves.put_tally(game, log.TALLY + level, pack("<HHH", *counts))

    def _merge_rivals(self) -> None:
        saves = self._saves
        for each in players.everyone(self._ledger):
            here = players.player(saves, self._id(each.id))
            if here:
                here.cups = max(here.cups, each.cups)
                saves.keep(*here.note())
            for other, counts in players.rivals(self._ledger, each.id).items():
                low, high = sorted([self._id(each.id), self._id(other)])
                found = players.rivals(saves, low)
                turned = counts if low == self._id(each.id) else [counts[at] for at in (1, 0, 2, 4, 3, 5)]
                found[high] = _highest(found.get(high, turned), turned)
                saves.keep(*players.rivals_note(low, found))


def _results(saves: Saves, book: Book, game: int, id: int) -> int:
    """How many games a rating rests on. Before there were players, only the tally counted them."""
    if id != FIRST or saves.note(FAMILY, ROSTER):
        return sum(book.record[:3])
    return sum([sum(tally.results(saves, game, level, saves.current)) for level in LADDER])


def _highest(one: list[int], other: list[int]) -> list[int]:
    return [max(one[at], other[at]) for at in range(len(one))]


def _best_puzzles(one: bytes, other: bytes) -> bytes:
    """The better state of each puzzle. A state is two bits, and a byte holds four."""
    size = max(len(one), len(other))
    best = bytearray(size)
    for at in range(4 * size):
        shift = 2 * (at & 3)
        states = [each[at >> 2] >> shift & 3 for each in (one, other) if at >> 2 < len(each)]
        best[at >> 2] |= max(states, key=lambda state: _BETTER_PUZZLE[state]) << shift
    return bytes(best)
