"""Loads saves whose newest log is not simply sound: cut short, damaged, older or newer."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Final

from glovebox_engine.phrases import tr
from glovebox_firmware.saves import mend
from glovebox_firmware.saves.log import BOOK, HEADER, Contents
from glovebox_firmware.saves.reader import Reader, chapter
from glovebox_firmware.saves.span import Span
from glovebox_firmware.saves.store import Store

_ONE_SAVE: Final = 32  # a loss of more bytes than this is more than a turn's moves

CUT = tr("The last save was cut short, so the latest moves or changes are lost.")
DAMAGED = tr("The saves were damaged. The latest moves, games and settings may be lost.")
HEADLESS = tr("The saves were damaged. Settings, ratings and the tally may be lost.")
LOST = tr("The saves were damaged. Settings, games and the tally are lost.")
NEWER = tr("These saves are from a newer Glovebox. Until you update, nothing is saved.")
LOSSES = (DAMAGED, HEADLESS, LOST)
GAMES_HIT = " " + tr("Past games damaged: %d.")


class Reading(Reader):
    """What one log holds."""

    def __init__(self, data: Span) -> None:
        super().__init__()
        self.lowest = 0  # of its games' numbers
        self.hit = 0  # past games that are lost or cut short
        self.broken = False  # somewhere before its end
        self.last: list[Span] = []  # its last chapter
        self.lost = data.cut(0, 0)  # and the unsound bytes after that
        starts = mend.starts(data)
        # The head is its first commit, which has every note.
        self.has_head = starts[:1] == [0] and data.begins(HEADER + bytes((BOOK,)))
        self._read(mend.mend(chapter(data, starts, index), 0) for index in range(len(starts)))

    def try_format1(self, data: Span, store: Store) -> None:
        """Its current game is numbered after the past games of every log in that format."""
        from glovebox_firmware.saves import format1

        old, held = format1.OldLog(data), self.contents
        if old.has_head or old.broken:
            self.has_head, self.broken, self.lost = old.has_head, old.broken, old.lost
            self.hit = len([saved for saved in old.past() if saved.flags])
            held.notes, held.current = old.contents.notes, old.contents.current
            held.number += sum(
                format1.count(other, held) for other in store.spans() if not mend.starts(other)
            )
            self.playing = bool(held.current)
            if held.current:
                held.current.number, held.current.flags = held.number, 0
                format1.doubt(held.current)

    def add_older(self, older: Reading) -> None:
        """Take from an older log whatever damage has taken from this one."""
        mine, its = self.contents, older.contents
        for game, notes in mine.notes.items():
            its.notes.setdefault(game, {}).update(notes)
        mine.notes, mine.counts, mine.current = its.notes, its.counts, mine.current or its.current
        if self.playing < 0:
            mine.oldest, mine.told, mine.number = its.oldest, its.told, its.number
            self.playing = older.playing
        self.lowest = older.lowest or self.lowest

    def _read(self, chapters: Iterable[tuple[list[Span], Span]]) -> None:
        number = 0
        for good, lost in chapters:
            self.broken = self.broken or bool(self.lost.size)
            try:
                saved = self.read(good)
            except ValueError:
                self.broken = True
                continue
            if saved:
                if number and self.lost.size:
                    self.hit += max(0, saved.number - number - self.lost.begins(HEADER))
                number = saved.number
                self.lowest = self.lowest or number
            self.last, self.lost = good, lost


def load(store: Store) -> tuple[Contents, str, int, bytes]:
    """The contents, a notice, the last chapter's CRC or -1 if the log cannot be added to, and any bridge."""
    newest = None
    for data in store.spans():
        if is_newer(data.take(0, len(HEADER))):
            return Contents(), NEWER, -1, b""
        reading = Reading(data)
        if not reading.last:
            reading.try_format1(data, store)
        if newest:
            newest.add_older(reading)
        newest = newest or reading
        if reading.has_head:
            break
    if not newest or not (newest.playing >= 0 or newest.contents.current):
        return Contents(), LOST, -1, b""
    contents = newest.contents
    if newest.playing < 0:
        contents.oldest = contents.told = newest.lowest
    if newest.open_book() and newest.has_head and not newest.broken:
        lost, crc = newest.lost.size, 0 if newest.last else -1
        for run in newest.last:
            crc = run.crc(crc)
        notice = DAMAGED if lost > _ONE_SAVE else CUT if lost else ""
        return contents, notice, crc, mend.bridge(newest.last) if lost and newest.last else b""
    notice = DAMAGED if reading.has_head else HEADLESS
    return contents, notice + (GAMES_HIT % newest.hit if newest.hit else ""), -1, b""


def is_newer(data: bytes) -> bool:
    return len(data) > 4 and data[:3] == HEADER[:3] and data[3] > HEADER[3] and data[3] ^ data[4] == 0xFF
