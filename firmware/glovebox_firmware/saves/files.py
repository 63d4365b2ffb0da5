"""Numbered logs in a folder, on LittleFS or a computer's disk.

LittleFS erases a block for every append to a large file, but keeps a small file among its folder's
entries, where about fifteen writes share one erase. So the newest log's last bytes gather in a small
file, the tail, which has a folder almost to itself. It starts with its own place in that log.
"""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from typing import Final

from glovebox_firmware.saves.span import PIECE, Span, span_of
from glovebox_firmware.saves.store import LOG_SIZE, NO_SPACE, Store

FILE_SIZE: Final = 4352  # the most that is read: a log, and a tail that damage has parted from it
_TAIL_SIZE: Final = 200  # with LittleFS's own bytes, one 256-byte flash page
_NO_ENTRY = (2, 44)  # ENOENT, and WebAssembly's number for it
_UNREADABLE = [b"???"]  # stands in for lost bytes, so that the loss is noticed


class FileStore(Store):
    # A computer's disk is filled by other programs, and would only swallow the room.
    cramped = sys.implementation.name != "cpython"
    takes_pieces = True

    def __init__(self, folder: str) -> None:
        self._tail_path = folder + os.sep + "tail"
        self._logs_path = folder + os.sep + "logs" + os.sep
        self._newest = 0
        self._tail: list[bytes] = []  # what the newest log's own file still lacks

    def logs(self) -> Iterator[bytes]:
        for span in self.spans():
            yield span.take(0, span.size)

    def spans(self, number: int = 0) -> Iterator[Span]:
        if number:
            yield span_of(_read(self._path(number)))
            return
        older = self.numbers()
        pieces: list[bytes] = []
        self._newest = 1
        while older and not pieces:  # a computer's power cut can leave a new log's file empty
            self._newest = older.pop()
            pieces = _read(self._path(self._newest))
        self._find_tail(pieces)
        pieces = pieces + self._tail
        while pieces or older:
            if pieces:
                yield span_of(pieces)
            pieces = _read(self._path(older.pop())) if older else []

    def append(self, data: bytes) -> None:
        if sum(map(len, self._tail)) + len(data) > _TAIL_SIZE:
            self._move_tail()
        if self._tail:
            _write(self._tail_path, "ab", [data])
            self._tail = [b"".join(self._tail) + data]
        else:
            _write(self._tail_path, "wb", [(LOG_SIZE - self.room).to_bytes(2, "little"), data])
            self._tail = [data]
        self.room -= len(data)

    def begin(self, data: bytes | list[bytes]) -> None:
        pieces, path = data if isinstance(data, list) else [data], ""
        for name in self._logs_path.split(os.sep)[:-1]:
            try:
                os.mkdir(path + name)
            except OSError as error:
                if error.errno == NO_SPACE:  # otherwise it is there already, or the writes below fail too
                    raise
            path += name + os.sep
        for _ in self.spans():  # after a failed write, only the files know where things stand
            break
        self._move_tail()
        _write(self._tail_path, "wb", [])
        _write(self._logs_path + "new", "wb", pieces)
        number = max(self.numbers() + [0]) + 1
        os.rename(self._logs_path + "new", self._path(number))
        self._newest = number
        self.room = LOG_SIZE - sum(map(len, pieces))

    def numbers(self) -> list[int]:
        try:
            names = os.listdir(self._logs_path[:-1])
        except OSError as error:
            if error.errno not in _NO_ENTRY:
                raise
            names = []
        return sorted([int(name) for name in names if name[0] != "0" and not name.strip("0123456789")])

    def read(self, number: int) -> bytes:
        return b"".join(_read(self._path(number)))

    def remove(self, number: int) -> None:
        os.remove(self._path(number))

    def _find_tail(self, pieces: list[bytes]) -> None:
        """Given the newest log's own file, work out `_tail` and `room`."""
        log, tail = span_of(pieces), span_of(_read(self._tail_path))
        self._tail, self.room = [], 0 if pieces is _UNREADABLE else LOG_SIZE - log.size
        if tail.size > 2:
            at = int.from_bytes(tail.take(0, 2), "little")
            # A cut in `_move_tail` leaves some or all of the tail in both files.
            moved, end = log.cut(at), 2 + log.size - at
            if at > log.size or end > tail.size or tail.cut(2, end).crc() != moved.crc():
                self._tail = _UNREADABLE + list(tail.cut(2).pieces())  # whole games may yet be found in it
                self.room = 0
            else:
                self._tail = list(tail.cut(end).pieces())
                self.room = max(0, self.room - (tail.size - end))

    def _move_tail(self) -> None:
        if self._tail:
            _write(self._path(self._newest), "ab", self._tail)
            self._tail = []

    def _path(self, number: int) -> str:
        return self._logs_path + str(number)


def _write(path: str, mode: str, pieces: list[bytes]) -> None:
    with open(path, mode) as file:
        for piece in pieces:
            file.write(piece)


def _read(path: str) -> list[bytes]:
    pieces: list[bytes] = []
    try:
        with open(path, "rb") as file:
            while len(pieces) < FILE_SIZE // PIECE and (piece := file.read(PIECE)):
                pieces.append(piece)
    except OSError as error:
        return [] if error.errno in _NO_ENTRY else _UNREADABLE
    return pieces
