"""Settings, games and the tally, as the app sees them. Loading never writes."""

from __future__ import annotations

from binascii import crc32
from collections.abc import Iterator
from typing import Final

from glovebox_firmware.saves import log
from glovebox_firmware.saves.saved import SavedGame
from glovebox_firmware.saves.store import LOG_SIZE, NO_SPACE, Store
from glovebox_firmware.settings import Settings

# For a store that erases: the room that a game starts with, and what old games may take of a new log.
_RESERVE: Final = 1280
_CARRIED: Final = 1280
_ONE_SAVE: Final = 32  # a loss of more bytes than this is more than a turn's moves

CUT = "The last save was cut short, so the last move or change is lost."
DAMAGED = "The saves were damaged. The latest moves, games and settings may be lost."
LOST = "The saves were damaged. Settings, games and the tally are lost."
NEWER = "These saves are from a newer Glovebox. Until you update, nothing is saved."
FULL = "Storage is full. You can play on, but nothing is being saved."
FAILING = "Storage is not working. You can play on, but nothing is being saved."


class Saves:
    def __init__(self, store: Store) -> None:
        self.problem = ""
        self._store = store
        self._contents = log.Contents()
        self._crc = 0
        self._bridge = b""  # due before the next commit
        self._in_step = False  # the newest log holds all that has been saved, so it can be added to
        self._failing = False
        self._filed: SavedGame | None = None  # replaced as current, but not yet in the log
        try:
            self._load()
        except OSError:
            self.problem = FAILING
        self._read_only = self.problem in (NEWER, FAILING)  # never write over what could not be read
        self.settings = Settings(self._contents.settings)
        self._mark()

    @property
    def current(self) -> SavedGame | None:
        return self._contents.current

    def save_settings(self) -> None:
        packed = self.settings.pack()
        packed += self._contents.settings[len(packed) :]  # a newer version's settings
        if packed != self._contents.settings or not self._in_step:
            self._contents.settings = packed
            self._commit(log.field(log.SETTINGS, packed))

    def start(self, saved: SavedGame) -> None:
        """Make a game current. The last one joins the recent games, and its result the tally."""
        changes = self._play(self._stored) + log.pack_game(saved)
        self._filed = self._filed or self.current
        self._contents.start(saved)
        self._mark()
        self._commit(changes, _RESERVE if self._store.erases else 0)

    def sync(self, kept: int) -> None:
        """Store the current game's moves after the first `kept`, and its winner: all or nothing."""
        changes = self._play(kept)
        if changes or self._failing:
            self._mark()
            self._commit(changes)

    def recent(self, limit: int = 20) -> list[SavedGame]:
        """The games before the current one, newest first. A chip has no memory for all that files hold."""
        return [saved for _, saved in zip(range(limit), self.past())]

    def past(self) -> Iterator[SavedGame]:
        """Every stored game before the current one, newest first, read a log at a time."""
        try:
            for data in self._store.logs():
                try:
                    # A log's last game is left out: it is current, or carries on in the next log.
                    games = list(log.Contents().read(log.verify(data)[0]))
                except ValueError:
                    continue
                while games:
                    yield games.pop()
        except OSError:
            self._fail(FAILING)

    def tally(self, game: int, level: int) -> tuple[int, int]:
        """Wins of the person and of the computer at this level; at level 0, of the left and right sides."""
        key = log.tally_key(game, level, 0)
        tally, latest = self._contents.tally, log.result(self.current)
        return tally.get(key, 0) + (latest == key), tally.get(key + 1, 0) + (latest == key + 1)

    def _load(self) -> None:
        for data in self._store.logs():
            if log.is_newer(data):
                self.problem = NEWER
                return
            good, lost = log.verify(data)
            contents = log.Contents()
            try:
                for _ in contents.read(good):
                    pass
            except ValueError:
                good = b""
            if good:
                self._contents = contents
                self._crc = crc32(good)
                self._in_step = not self.problem
                if lost:
                    self._bridge = log.bridge(good)
                if self.problem or lost:
                    self.problem = DAMAGED if self.problem or lost > _ONE_SAVE else CUT
                return
            self.problem = LOST

    def _mark(self) -> None:
        saved = self.current
        self._stored, self._winner = (len(saved.moves), saved.winner) if saved else (0, 0)

    def _play(self, kept: int) -> bytes:
        saved = self.current
        if not saved:
            return b""
        return log.pack_play(saved, min(kept, self._stored, len(saved.moves)), self._stored, self._winner)

    def _commit(self, changes: bytes, reserve: int = 0) -> None:
        if self._read_only:
            return
        in_step, self._in_step = self._in_step, False
        try:
            if not (in_step and self._append(changes, reserve)):
                self._begin()
        except (OSError, MemoryError) as error:
            self._fail(FULL if error.args[:1] == (NO_SPACE,) else FAILING)
            return
        self._in_step, self._failing, self._filed, self._bridge = True, False, None, b""

    def _append(self, changes: bytes, reserve: int) -> bool:
        changes += log.check(crc32(changes, self._crc))
        if len(self._bridge) + len(changes) + reserve > self._store.room:
            return False
        try:
            self._store.append(self._bridge + changes)
        except OSError:
            return False  # a new log may yet work
        self._crc = crc32(changes, self._crc)
        return True

    def _begin(self) -> None:
        """Start a new log with everything that must live on."""
        contents = self._contents
        head = log.HEADER + log.field(log.SETTINGS, contents.settings)
        # The tally comes last, to overrule what reading the old games adds to it.
        rest = (log.pack_game(self.current) if self.current else b"") + log.pack_tally(contents.tally)
        room = LOG_SIZE - log.CHECK_SIZE - len(head) - len(rest)
        if room < 0:
            raise OSError(NO_SPACE, FULL)
        data = head + self._old_games(min(_CARRIED, room - _RESERVE)) + rest
        data += log.check(crc32(data))
        self._store.begin(data)
        self._crc = crc32(data)
        self._mark()  # the new log also has any moves that are still waiting for `sync`

    def _old_games(self, room: int) -> bytes:
        """The newest of those that a new log would otherwise lose, as many as fit."""
        data = b""
        for games in ((self._filed,) if self._filed else (), self.past() if self._store.erases else ()):
            for saved in games:
                packed = log.pack_game(saved)
                if len(packed) + len(data) > room:
                    return data
                data = packed + data
        return data

    def _fail(self, message: str) -> None:
        if not (self._failing or self._read_only):
            self.problem = message
        self._failing = True
