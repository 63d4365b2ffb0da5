"""A log's bytes: a header, then changes in commits that each end with a check. See docs/saves.md."""

from __future__ import annotations

from binascii import crc32
from collections.abc import Iterator
from typing import Final

from glovebox_firmware.saves.saved import SavedGame

HEADER = b"GBX\x01\xfe"  # the version and its complement, so that damage cannot pass for a newer version
CHECK_SIZE: Final = 3

# A change's first byte. Below LONG_MOVE it is a whole move; from SETTINGS on, a length comes next.
LONG_MOVE: Final = 0x80
SETTINGS: Final = 0x82
_TALLY: Final = 0x83
_GAME: Final = 0x84
_UNDO: Final = 0x85
_WINNER: Final = 0x86
CHECK: Final = 0xC0


def field(kind: int, body: bytes) -> bytes:
    return bytes((kind, len(body))) + body


def pack_tally(tally: dict[int, int]) -> bytes:
    return b"".join(
        [field(_TALLY, key.to_bytes(2, "little") + tally[key].to_bytes(3, "little")) for key in sorted(tally)]
    )


def pack_game(saved: SavedGame) -> bytes:
    body = bytes((saved.game, saved.seats[0], saved.seats[1], saved.first)) + saved.seed.to_bytes(4, "little")
    return field(_GAME, body + saved.options) + pack_play(saved, 0, 0, 0)


def pack_play(saved: SavedGame, kept: int, stored: int, winner: int) -> bytes:
    """What brings a game up to date in a log that has `stored` moves, `kept` still good, and `winner`."""
    data = bytearray(field(_UNDO, kept.to_bytes(2, "little")) if kept < stored else b"")
    for move in saved.moves[kept:]:
        if move >= LONG_MOVE:
            data.append(LONG_MOVE | move >> 8)
        data.append(move & 0xFF)
    return bytes(data) + (field(_WINNER, bytes((saved.winner,))) if saved.winner != winner else b"")


def check(crc: int) -> bytes:
    """21 bits of a CRC. The last byte has a 0 bit, so a write that stops short never looks whole."""
    low = crc & 0x1FFFFF
    return bytes((CHECK | low >> 15, low >> 7 & 0xFF, low & 0x7F))


def bridge(good: bytes) -> bytes:
    """Written after a broken commit, to say that the log carries on from the end of `good`."""
    return b"\xff" + good[-CHECK_SIZE:]


def is_newer(data: bytes) -> bool:
    return len(data) > 4 and data[:3] == HEADER[:3] and data[3] > HEADER[3] and data[3] ^ data[4] == 0xFF


def verify(data: bytes) -> tuple[bytes, int]:
    """A log's header and sound commits, or b"" if it has none; and how many bytes at its end are lost."""
    if not data.startswith(HEADER):
        return b"", len(data)
    # A check covers all the commits before it, so a log that was never cut needs only its last one.
    if is_sealed(data, 0, len(data), 0):
        return data, 0
    from glovebox_firmware.saves.mend import mend  # seldom needed, so kept out of the chip's memory

    return mend(data)


def is_sealed(data: bytes, start: int, end: int, crc: int) -> bool:
    """Whether the commits from `start` to `end` are sound, after earlier ones with this CRC."""
    at = end - CHECK_SIZE
    return data[at:end] == check(crc32(memoryview(data)[start:at], crc))


def tally_key(game: int, level: int, side: int) -> int:
    return game * 8 + level * 2 + side


def result(saved: SavedGame | None) -> int:
    """The tally key that a game adds to, or -1."""
    if not saved or not saved.winner or min(saved.seats):
        return -1
    level = max(saved.seats)
    player = saved.winner - 1
    return tally_key(saved.game, level, int(saved.seats[player] > 0) if level else saved.first ^ player)


class Contents:
    """What a log's changes add up to."""

    def __init__(self) -> None:
        self.settings = b""
        self.tally: dict[int, int] = {}  # without the current game
        self.current: SavedGame | None = None

    def start(self, saved: SavedGame) -> None:
        key = result(self.current)
        if key >= 0:
            self.tally[key] = self.tally.get(key, 0) + 1
        self.current = saved

    def read(self, good: bytes) -> Iterator[SavedGame]:
        """Apply verified bytes, giving each game as the next replaces it. Nonsense raises ValueError."""
        at, size = len(HEADER), len(good) - CHECK_SIZE
        saved = None
        while at < size:
            kind = good[at]
            if kind >= CHECK:
                at += CHECK_SIZE
            elif kind < LONG_MOVE and saved:
                saved.moves.append(kind)
                at += 1
            elif kind < SETTINGS and saved:
                saved.moves.append((kind & 1) << 8 | good[at + 1])
                at += 2
            else:
                body = good[at + 2 : at + 2 + good[at + 1]]
                at += 2 + len(body)
                self._apply(kind, body)
                if saved and saved is not self.current:
                    yield saved
                saved = self.current
        if at != size:
            raise ValueError("a change runs into the check")

    def _apply(self, kind: int, body: bytes) -> None:
        saved = self.current
        if kind == SETTINGS:
            self.settings = body
        elif kind == _TALLY and len(body) == 5:
            self.tally[_number(body[:2])] = _number(body[2:])
        elif kind == _GAME and len(body) >= 8 and max(body[1:3]) < 4 and body[3] < 2 and body[7] < 0x40:
            self.start(SavedGame(body[0], body[8:], _number(body[4:8]), (body[1], body[2]), body[3]))
        elif kind == _UNDO and saved and len(body) == 2:
            saved.moves = saved.moves[: _number(body)]
        elif kind == _WINNER and saved and len(body) == 1 and body[0] < 3:
            saved.winner = body[0]
        else:
            raise ValueError("not a change")


def _number(data: bytes) -> int:
    return int.from_bytes(data, "little")
