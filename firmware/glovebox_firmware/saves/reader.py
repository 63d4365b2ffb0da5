"""Reads sound logs. The chip needs it only at power-on, for past games, and to begin a new log."""

from __future__ import annotations

from collections.abc import Sequence
from struct import unpack

from glovebox_firmware.saves.log import (
    BOOK,
    CHECK,
    CHECK_SIZE,
    GAME,
    HEADER,
    LONG_MOVE,
    NOTE,
    PLAYERS,
    STATUS,
    UNDO,
    Contents,
    check,
)
from glovebox_firmware.saves.saved import DAMAGED, DRAWN, MISSING, SavedGame
from glovebox_firmware.saves.span import PIECE, Span


def is_sealed(commits: Span, crc: int = 0) -> bool:
    """Whether commits are sound. A check covers all before it in its chapter, so only the last is needed."""
    end = commits.size - CHECK_SIZE
    return end >= 0 and commits.take(end, commits.size) == check(commits.cut(0, end).crc(crc))


def headers(log: Span) -> list[int]:
    """Where each header is."""
    found = [log.find(HEADER)]
    while found[-1] >= 0:
        found.append(log.find(HEADER, found[-1] + len(HEADER)))
    return found[:-1]


def chapter(log: Span, starts: list[int], index: int) -> Span:
    """One of those that begin at `starts`, without its header."""
    return log.cut(starts[index] + len(HEADER), starts[index + 1] if index + 1 < len(starts) else log.size)


def split(log: Span) -> list[int]:
    """Where a log's chapters begin, or nothing if anything is amiss."""
    starts = headers(log) if log.begins(HEADER) else []
    return starts if all(is_sealed(chapter(log, starts, index)) for index in range(len(starts))) else []


def number_of(chapter: Span) -> int:
    """The number of a chapter's game, or 0 if it has none."""
    start = chapter.take(0, 6)
    return int.from_bytes(start[2:], "little") if start[0] == GAME else 0


def first_number(log: Span) -> int:
    """The number of a log's first game, or 0 if it has none or anything is amiss."""
    starts = split(log)
    return number_of(chapter(log, starts, 1)) if len(starts) > 1 else 0


def load(log: Span) -> tuple[Contents, int] | None:
    """A newest log's contents and its last chapter's CRC, or None if anything is amiss."""
    reader, starts = Reader(), split(log)
    try:
        for index in range(len(starts)):
            reader.read((chapter(log, starts, index),))
    except ValueError:
        return None
    return (reader.contents, chapter(log, starts, len(starts) - 1).crc()) if reader.open_book() else None


def stand_in(number: int) -> SavedGame:
    """Takes the place of a game that is wholly lost."""
    saved = SavedGame(MISSING, b"", 0, (0, 0), 0)
    saved.number, saved.flags = number, DAMAGED
    return saved


class Reader:
    """Adds up chapters."""

    def __init__(self, kind: type[SavedGame] = SavedGame) -> None:
        """`kind` is the class of the games that it makes."""
        self.kind = kind
        self.contents = Contents()
        self.playing = -1  # whether there was a current game, by the last book; -1 until one is read

    def open_book(self) -> bool:
        """After reading, take up the numbering. False if the book, or the current game, is missing."""
        held = self.contents
        if held.current and held.current.number < held.number:
            held.current = None
        held.number = held.current.number if held.current else held.number + (self.playing > 0)
        return self.playing == 0 or (self.playing > 0 and bool(held.current))

    def read(self, runs: Sequence[Span]) -> SavedGame | None:
        """Apply a chapter's runs of sound commits, and give its game. Nonsense raises ValueError."""
        saved = None
        for run in runs:
            done, size = 0, run.size - CHECK_SIZE
            while done < size:
                at, end, piece = 0, min(PIECE, size - done), run.take(done, done + PIECE + 1)
                while at < end:
                    kind = piece[at]
                    if kind >= CHECK:
                        at += CHECK_SIZE
                    elif kind < LONG_MOVE and saved:
                        saved.moves.append(kind)
                        at += 1
                    elif kind < NOTE and saved:
                        saved.moves.append((kind & 1) << 8 | piece[at + 1])
                        at += 2
                    else:
                        body = run.take(done + at + 2, done + at + 2 + piece[at + 1])
                        at += 2 + len(body)
                        saved = self.apply(kind, body, saved)
                done += at
            if done != size:
                raise ValueError
        return saved

    def apply(self, kind: int, body: bytes, saved: SavedGame | None) -> SavedGame | None:
        held = self.contents
        if kind == NOTE and len(body) >= 6:
            game, key = unpack("<IH", body[:6])
            held.put(game, key, body[6:])
        elif kind == GAME and len(body) >= 18 and body[14] < 2 and body[3] | body[7] | body[11] < 0x40:
            number, game, seed = unpack("<III", body[:12])
            saved = self.kind(game, body[18:], seed, (body[12], body[13]), body[14])
            saved.number, saved.series = number, (body[15], body[16], body[17])
            if len(body) >= 25 and body[-7] == PLAYERS and body[-3] < 0x40:
                saved.options, saved.players = body[18:-7], (body[-2], body[-1])
                saved.origin = int.from_bytes(body[-6:-2], "little")
            if not held.current or number >= held.current.number:
                held.current = saved
        elif kind == BOOK and len(body) == 13:
            held.oldest, held.told, held.number, self.playing = unpack("<IIIB", body)
        elif kind == UNDO and saved and len(body) == 2:
            saved.keep_moves(body[0] | body[1] << 8)
        elif kind == STATUS and saved and len(body) == 2 and body[0] <= DRAWN:
            saved.winner, saved.flags = body
        else:
            raise ValueError
        return saved
