"""Settings, games, notes and the tally, as the app sees them. Loading never writes.

Whatever is seldom needed is imported only then, to keep it out of the chip's memory.
"""

from __future__ import annotations

from binascii import crc32
from collections.abc import Iterator, Sequence
from typing import Final

from glovebox_engine.phrases import tr, trn
from glovebox_firmware.page import page_only
from glovebox_firmware.saves import log
from glovebox_firmware.saves.saved import FAMILY, MOVED, SavedGame
from glovebox_firmware.saves.settings import Settings
from glovebox_firmware.saves.store import LOW_POWER, NO_SPACE, RESERVE, Store

_NOTE_SIZE: Final = 128
_UNFILED: Final = 8  # the most games that wait in memory while nothing can be written

FULL = tr("Storage is full. You can play on, but nothing is being saved.")
FAILING = tr("Storage is not working. You can play on, but nothing is being saved.")
FLAT = tr("The batteries are too low to save. Plug in USB before you switch off, and saving will catch up.")


def dropped_notice(count: int) -> str:
    return (
        trn(
            "To make room, the box dropped %d old game. Copy off any others that you want to keep.",
            "To make room, the box dropped %d old games. Copy off any others that you want to keep.",
            count,
        )
        % count
    )


class Saves:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._contents = log.Contents()
        self._problem = ""
        self._fault = ""  # why the last write failed
        self._writable = True
        self._in_step = False  # the newest log lacks only `_waiting`, so it can be added to
        self._waiting = b""
        self._crc = 0  # of the last chapter, `_waiting` included
        self.crowded = False  # saving has just stopped for want of memory, so freeing some may start it
        self.renewed = False  # a new log has just been begun
        self._damage_told: set[int] = set()
        try:
            from glovebox_firmware.saves.opening import open_saves

            self._contents, self._problem, self._crc, self._waiting, self._writable = open_saves(store)
            self._in_step = self._crc >= 0
        except OSError:
            self._problem, self._writable = FAILING, False
        if not self._writable:  # never write over what could not be read
            self._store = Store()
        self.settings = Settings(self.note(0, log.SETTINGS))
        self._mark()

    @property
    def current(self) -> SavedGame | None:
        return self._contents.current

    @property
    def problem(self) -> str:
        """The next notice for the player. Set it to "" once it is shown."""
        told, oldest = self._contents.told, self._contents.oldest
        untold = told < oldest and self.count(told, oldest)
        return self._problem or (dropped_notice(untold) if untold > 0 else "")

    @problem.setter
    def problem(self, text: str) -> None:
        if not (text or self._problem) and self.problem:
            contents = self._contents
            contents.told = contents.oldest
            contents.unwritten += contents.book(contents.oldest)
        self._problem = text

    @property
    def all_saved(self) -> bool:
        """Whether a power cut now would lose nothing."""
        return self._writable and not self._fault and not self._play(self._stored)

    @property
    def dropped(self) -> int:
        """The highest number of the games that have made way for newer ones."""
        return self._contents.oldest - 1

    @property
    def next_number(self) -> int:
        """What `start` would give a game."""
        return self._contents.number + bool(self.current and self.current.begun)

    def save_settings(self) -> None:
        packed = self.settings.pack()
        packed += self.note(0, log.SETTINGS)[len(packed) :]  # a newer version's settings
        self._contents.keep(0, log.SETTINGS, packed)
        self._commit([])

    def note(self, game: int, key: int) -> bytes:
        return self._contents.note(game, key)

    def keep(self, game: int, key: int, data: bytes) -> None:
        """Store a few lasting bytes for a game, under a key below 256."""
        self.keep_all(((game, key, data),))

    def keep_all(self, notes: Sequence[tuple[int, int, bytes]]) -> None:
        """All or nothing."""
        self._keep(notes)
        self._commit([])

    def start(self, saved: SavedGame, notes: Sequence[tuple[int, int, bytes]] = ()) -> None:
        """Make a game current, count the last one's result and `keep` these notes: all or nothing."""
        contents, last = self._contents, self.current
        self.sync(self._stored)
        self._keep(notes)
        if last and last.winner:
            from glovebox_firmware.saves.tally import count_result

            count_result(contents, last)
        if last and last.begun:
            contents.number += 1
            if len(contents.unfiled) < _UNFILED:
                contents.unfiled.append(last)
        contents.current, saved.number = saved, contents.number
        self._mark()
        self._commit(log.pack_game(saved), True)

    def sync(self, kept: int) -> None:
        """Store the current game's moves after the first `kept`, its winner and its flags: all or nothing."""
        changes = self._play(kept)
        if changes or self._fault:
            self._mark()
            self._commit(changes)

    def reseat(self, seats: tuple[int, int]) -> None:
        """Change the current game's levels or series. A log cannot say that, so the next save begins one."""
        assert self.current
        self.current.seats, self._in_step = seats, False

    @page_only
    def rewrite(self) -> None:
        """Store the current game afresh, as its players have changed."""
        assert self.current
        self._mark()
        self._commit(log.pack_game(self.current), True)

    @page_only
    def retire(self, notes: Sequence[tuple[int, int, bytes]]) -> None:
        """Like `start`, but no game takes the place of the current one, which must be finished."""
        from glovebox_firmware.saves.tally import count_result

        contents = self._contents
        assert contents.current and contents.current.winner
        self.sync(self._stored)
        self._keep(notes)
        count_result(contents, contents.current)
        contents.unfiled.append(contents.current)
        contents.current, contents.number = None, contents.number + 1
        contents.unwritten += contents.book(contents.oldest)
        self._mark()
        self._commit([])

    @page_only
    def notes(self) -> dict[int, dict[int, bytes]]:
        """Every note, by game and key. The caller must not change them."""
        return self._contents.notes

    @page_only
    def put_tally(self, game: int, key: int, data: bytes) -> None:
        self._contents.keep(game, key, data)
        self._commit([])

    def catch_up(self) -> None:
        """Try again to write what could not be written."""
        if self._fault:
            self._commit([])

    def tally(self, game: int, level: int) -> tuple[int, int]:
        """Wins of the person and of the computer at this level; at level 0, of the left and right sides."""
        from glovebox_firmware.saves.tally import results

        wins, losses, _ = results(self, game, level, self.current)
        return wins, losses

    def draws(self, game: int, level: int) -> int:
        from glovebox_firmware.saves.tally import results

        return results(self, game, level, self.current)[2]

    def noted(self) -> list[int]:
        """The ids of the games that have notes, installed or not."""
        return sorted(self._contents.notes)

    def count(self, low: int = 0, high: int = 0) -> int:
        """How many games `page` can give: the past ones, and the current one once it is begun.

        With two numbers, how many there have been from the one up to the other.
        """
        low, high = low or self.dropped + 1, high or self.next_number
        if low >= high or not self.note(FAMILY, MOVED):
            return max(0, high - low)
        from glovebox_firmware.saves import moved

        return moved.count(self, low, high)

    def page(self, offset: int, size: int) -> list[SavedGame]:
        """Games from `offset` on, newest first. One that is lost has a stand-in, and damage gets a notice."""
        return self.at(self.places()[offset : offset + size])

    def places(self) -> list[int]:
        """The numbers of the games that `page` can give, highest first."""
        from glovebox_firmware.saves.moved import places

        return list(places(self, self.dropped + 1, self.next_number))

    def at(self, numbers: list[int]) -> list[SavedGame]:
        """Like `page`, for the games with these numbers, which must come highest first."""
        from glovebox_firmware.saves import past

        games = past.page(self._store, self._contents, numbers)
        self._problem = self._problem or past.damage_notice(games, self._damage_told)
        return games

    def past(self) -> Iterator[SavedGame]:
        """What is left of every game before the current one, newest first."""
        from glovebox_firmware.saves import past

        return past.games(self._store, self._contents, self._contents.number)

    def _keep(self, notes: Sequence[tuple[int, int, bytes]]) -> None:
        for game, key, data in notes:
            if key >> 8 or len(data) > _NOTE_SIZE:
                raise ValueError("a note has a key below 256 and at most 128 bytes")
            self._contents.keep(game, key, bytes(data))

    def _mark(self) -> None:
        saved = self.current
        self._stored, self._status = (len(saved.moves), (saved.winner, saved.flags)) if saved else (0, (0, 0))

    def _play(self, kept: int) -> list[bytes]:
        saved = self.current
        if not saved:
            return []
        return log.pack_play(saved, min(kept, self._stored, len(saved.moves)), self._stored, self._status)

    def _commit(self, changes: list[bytes], new_chapter: bool = False) -> None:
        contents = self._contents
        if not (changes or contents.unwritten or self._fault) and self._in_step:
            return
        try:
            self._queue(changes, new_chapter)
        except MemoryError:  # a new log says all the same things, and is written in pieces
            self._in_step = False
        contents.unwritten = b""
        if not self._in_step:
            self._waiting = b""
        if not self._writable:
            return
        try:
            self._write(RESERVE * (new_chapter and self._store.erases))
        except (OSError, MemoryError) as error:
            cause = error.args[:1]
            fault = FULL if cause == (NO_SPACE,) else FLAT if cause == (LOW_POWER,) else FAILING
            if fault != self._fault:
                self._problem = self._fault = fault
                self.crowded = isinstance(error, MemoryError)
            return
        if self._problem == self._fault == FAILING:  # it was put right before anyone had been told
            self._problem = ""
        self._in_step, self._fault, self._waiting = True, "", b""
        contents.unfiled.clear()

    def _queue(self, changes: list[bytes], new_chapter: bool) -> None:
        commit = b"".join(changes) + self._contents.unwritten if self._in_step else b""
        if commit:
            crc = 0 if new_chapter else self._crc
            commit = log.seal(commit, crc)
            self._waiting += log.HEADER * new_chapter + commit
            self._crc = crc32(commit, crc)

    def _write(self, reserve: int) -> None:
        fits = self._in_step and len(self._waiting) + reserve <= self._store.room
        self._in_step = False
        if fits:
            try:
                self._store.append(self._waiting)
                return
            except OSError as error:  # a new log may yet work
                if error.args[:1] == (LOW_POWER,):
                    self._in_step = True
                    raise
            except MemoryError:
                fits = False
        from glovebox_firmware.saves import rollover

        failed = self._waiting if fits else b""
        self._crc, self.renewed = rollover.write(self._store, self._contents, failed, self._crc)
        if self.renewed:
            self._mark()  # the new log also has any moves that are still waiting for `sync`
