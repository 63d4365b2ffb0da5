"""Reads the logs of format 1, whose games have no numbers and whose checks run through a whole log."""

from __future__ import annotations

from binascii import crc32
from struct import pack
from typing import Final

from glovebox_firmware.saves import log, mend, tally
from glovebox_firmware.saves.reader import Reader, stand_in
from glovebox_firmware.saves.saved import DAMAGED, MISSING, UNKNOWN, SavedGame
from glovebox_firmware.saves.span import Span

_HEADER = b"GBX\x01\xfe"
_SETTINGS: Final = 0x82
_TALLY: Final = 0x83
_GAME: Final = 0x84
_WINNER: Final = 0x86
_SMALLEST_START: Final = 13  # bytes in a commit that starts a game
_LONGEST_START: Final = 20


class OldLog(Reader):
    def __init__(self, data: Span, kind: type[SavedGame] = SavedGame) -> None:
        super().__init__(kind)
        self.games: list[SavedGame] = []
        self.broken = False  # it was taken up again after damage
        self.has_head = True  # as `apply` needs it, until it is known
        good, self.lost = mend.mend(data.cut(len(_HEADER)), crc32(_HEADER))
        self.has_head = self._take(good)
        if not self.has_head:
            self.lost = data
            self._mark_damage()
        self._search()
        while len(self.games) > 1 and self.games[-1].game == MISSING:
            self.games.pop()

    def past(self) -> list[SavedGame]:
        """Oldest first. The last game carries on in the next log, unless lost bytes could hold another."""
        games = self.games if self.games and self.games[-1].flags else self.games[:-1]
        return [saved for saved in games if len(saved.moves) or saved.flags]

    def apply(self, kind: int, body: bytes, saved: SavedGame | None) -> SavedGame | None:
        held = self.contents
        if kind == _SETTINGS:
            held.keep(0, log.SETTINGS, body)
        elif kind == _TALLY and len(body) == 5:
            game, level = (body[0] | body[1] << 8) >> 3, body[0] >> 1 & 3
            counts = tally.results(held, game, level, None)
            counts[body[0] & 1] = min(int.from_bytes(body[2:], "little"), 0xFFFF)
            held.keep(game, log.TALLY + level, pack("<HHH", *counts))
        elif kind == _GAME and _is_game(body):
            if held.current and self.has_head:  # without the head there is no tally to add to
                tally.count_result(held, held.current)
            seed = int.from_bytes(body[4:8], "little")
            saved = held.current = self.kind(body[0], body[8:], seed, (body[1], body[2]), body[3])
            self.games.append(saved)
        elif kind == _WINNER and saved and len(body) == 1 and body[0] < 3:
            saved.winner = body[0]
        elif kind == log.UNDO:
            super().apply(kind, body, saved)
        else:
            raise ValueError
        return saved

    def _take(self, good: list[Span]) -> bool:
        try:
            self.read(good)
        except ValueError:
            return False
        return bool(good)

    def _mark_damage(self) -> None:
        if not self.games:
            self.games.append(stand_in(0))
        self.games[-1].flags = DAMAGED

    def _search(self) -> None:
        """Take up the log again at each game that starts soundly in the lost bytes."""
        at = 0
        while self.lost.size >= _SMALLEST_START:
            self._mark_damage()
            lost = self.lost
            at = lost.find(bytes((_GAME,)), at) + 1
            if not 0 < at < lost.size:
                return
            rest_of_it = lost.take(at, at + _LONGEST_START)
            if rest_of_it[0] < _LONGEST_START and _is_game(rest_of_it[1 : 1 + rest_of_it[0]]):
                good, rest = _resume(lost, at - 1)
                if good:
                    self.broken, self.lost, at = True, rest, 0
                    self._take(good)
                else:
                    self.games.append(stand_in(0))


def count(data: Span, contents: log.Contents, kind: type[SavedGame] = SavedGame) -> int:
    """How many past games a log holds. It is remembered, so that paging reads each log only once."""
    key = data.crc() >> 2
    if key not in contents.counts:
        contents.counts[key] = len(OldLog(data, kind).past())
    return contents.counts[key]


def games(data: Span, lowest: int, kind: type[SavedGame]) -> list[SavedGame]:
    """A log's past games, oldest first, numbered from `lowest`."""
    found = OldLog(data, kind).past()
    for number, saved in enumerate(found):
        saved.number = lowest + number
        if not saved.winner:
            doubt(saved)
    return found


def doubt(saved: SavedGame) -> None:
    """Keep a game out of the ratings, as this format does not say whether it had hints."""
    if len(saved.moves) and saved.lone_person():
        saved.aid(UNKNOWN)


def _is_game(body: bytes) -> bool:
    return len(body) >= 8 and max(body[1:3]) < 4 and body[3] < 2 and body[7] < 0x40


def _resume(data: Span, at: int) -> tuple[list[Span], Span]:
    """As `mend` from `at`. The check before it gives 21 bits of the CRC so far; the other 11 are tried."""
    before, commit = data.take(max(0, at - log.CHECK_SIZE), at), mend.first_commit(data.cut(at))
    if len(before) == log.CHECK_SIZE and before[0] >= log.CHECK:
        low = (before[0] & 0x3F) << 15 | before[1] << 7 | before[2]
        end = max(0, commit.size - log.CHECK_SIZE)
        changes, check = list(commit.cut(0, end).pieces()), commit.take(end, commit.size)
        for high in range(1 << 11):
            crc = start = crc32(before, high << 21 | low)
            for piece in changes:
                crc = crc32(piece, crc)
            if log.check(crc) == check:
                return mend.mend(data.cut(at), start)
    return [], data
