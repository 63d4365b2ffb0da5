"""Finds what is sound in a log that has been cut short or damaged."""

from __future__ import annotations

from collections.abc import Iterator

from glovebox_firmware.saves.log import CHECK, CHECK_SIZE, HEADER, LONG_MOVE, NOTE
from glovebox_firmware.saves.reader import headers, is_sealed
from glovebox_firmware.saves.span import PIECE, Span


def starts(log: Span) -> list[int]:
    """Where each chapter begins whose first commit is sound."""
    return [at for at in headers(log) if is_sealed(first_commit(log.cut(at + len(HEADER))))]


def mend(data: Span, crc: int) -> tuple[list[Span], Span]:
    """The runs of sound commits, which follow bytes with this CRC; and the bytes that are lost after them."""
    if is_sealed(data, crc):
        return [data], data.cut(data.size)
    runs: list[Span] = []
    start = end = search = 0
    while True:
        run = _sound(data.cut(start), crc)
        if run.size:
            runs.append(run)
            crc = run.crc(crc)
        if run.size or start == data.size:
            end = search = start + run.size
        search = data.find(bridge(runs), search) + 1 if runs else 0
        if not search:
            return runs, data.cut(end)
        start = search + CHECK_SIZE


def bridge(runs: list[Span]) -> bytes:
    """Written after a broken commit, to say that the log carries on from the end of these runs."""
    last = runs[-1]
    return b"\xff" + last.take(last.size - CHECK_SIZE, last.size)


def first_commit(data: Span) -> Span:
    """Up to where it seems to end, or nothing if it has no end."""
    for end in _ends(data):
        return data.cut(0, end)
    return data.cut(0, 0)


def _ends(data: Span) -> Iterator[int]:
    done, last = 0, data.size - CHECK_SIZE
    while done <= last:
        at, piece = 0, data.take(done, done + PIECE + 1)
        while at < PIECE and done + at <= last:
            kind = piece[at]
            if kind < CHECK:
                at += 1 if kind < LONG_MOVE else 2 if kind < NOTE else 2 + piece[at + 1]
            else:
                at += CHECK_SIZE
                yield done + at
        done += at


def _sound(data: Span, crc: int) -> Span:
    """The commits up to the first broken one. A check covers all before it, so most are passed over."""
    good = 0
    for stride in (PIECE, 1):
        start = good
        for end in _ends(data.cut(start)):
            if start + end - good >= stride:
                commits = data.cut(good, start + end)
                if not is_sealed(commits, crc):
                    break
                good, crc = start + end, commits.crc(crc)
    return data.cut(0, good)
