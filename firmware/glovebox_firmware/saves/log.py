"""A log's bytes: a chapter for each game, made of commits that each end with a check.

See docs/development/save-format.md.
"""

from __future__ import annotations

from binascii import crc32
from struct import pack
from typing import Final

from glovebox_firmware.saves.saved import SavedGame

HEADER = b"GBX\x02\xfd"  # the version and its complement, so that damage cannot pass for a newer version
CHECK_SIZE: Final = 3
_MOVES_A_PIECE: Final = 64

# A change's first byte. Below LONG_MOVE it is a whole move; from NOTE on, a length comes next.
LONG_MOVE: Final = 0x80
NOTE: Final = 0x82
GAME: Final = 0x83
STATUS: Final = 0x84
UNDO: Final = 0x85
BOOK: Final = 0x86
CHECK: Final = 0xC0
PLAYERS: Final = 0xFF  # after a game's options, where no option has such a value

# The keys of the saves' own notes, above those of the games' notes.
TALLY: Final = 0x100  # plus the level
SETTINGS: Final = 0x200


def field(kind: int, body: bytes) -> bytes:
    return bytes((kind, len(body))) + body


def pack_note(game: int, key: int, data: bytes) -> bytes:
    return field(NOTE, pack("<IH", game, key) + data)


def pack_game(saved: SavedGame) -> list[bytes]:
    """Like every long run of bytes here it comes in pieces, as a chip's heap may have no large hole."""
    small = bytes(saved.seats + (saved.first,) + saved.series)
    body = pack("<III", saved.number, saved.game, saved.seed) + small + saved.options
    if saved.players:
        body += pack("<BIBB", PLAYERS, saved.origin, *saved.players)
    return [field(GAME, body)] + pack_play(saved, 0, 0, (0, 0))


def pack_play(saved: SavedGame, kept: int, stored: int, status: tuple[int, int]) -> list[bytes]:
    """What brings a game up to date in a log that has `stored` moves, `kept` still good, and `status`."""
    pieces, moves = [field(UNDO, pack("<H", kept))] if kept < stored else [], saved.moves
    for start in range(kept, len(moves), _MOVES_A_PIECE):
        data = bytearray()
        for at in range(start, min(start + _MOVES_A_PIECE, len(moves))):
            move = moves[at]
            if move >= LONG_MOVE:
                data.append(LONG_MOVE | move >> 8)
            data.append(move & 0xFF)
        pieces.append(bytes(data))
    now = (saved.winner, saved.flags)
    return pieces + [field(STATUS, bytes(now))] if now != status else pieces


def seal(changes: bytes, crc: int = 0) -> bytes:
    """A commit, to follow bytes with this CRC."""
    return changes + check(crc32(changes, crc))


def check(crc: int) -> bytes:
    """21 bits of a CRC. The last byte has a 0 bit, so a write that stops short never looks whole."""
    low = crc & 0x1FFFFF
    return bytes((CHECK | low >> 15, low >> 7 & 0xFF, low & 0x7F))


class Contents:
    """What the saves hold, but for past games."""

    def __init__(self) -> None:
        self.notes: dict[int, dict[int, bytes]] = {}  # by game and key
        self.unwritten = b""  # changes to the notes and the book, for the next commit
        self.current: SavedGame | None = None
        self.unfiled: list[SavedGame] = []  # no longer current, and not yet whole in a log
        self.number = 1  # of the current game or, without one, of the next
        self.oldest = 1  # games with lower numbers were dropped
        self.told = 1  # `oldest`, when the player last heard of it
        self.may_drop = True  # no log has been dropped in vain
        self.counts: dict[int, int] = {}  # the past games in each log of format 1, by its CRC

    def note(self, game: int, key: int) -> bytes:
        return self.notes[game].get(key, b"") if game in self.notes else b""

    def put(self, game: int, key: int, data: bytes) -> None:
        """A note that a log already has."""
        self.notes.setdefault(game, {})[key] = data

    def keep(self, game: int, key: int, data: bytes) -> None:
        if data != self.note(game, key):
            self.put(game, key, data)
            self.unwritten += pack_note(game, key, data)

    def dropped_below(self, lowest: int) -> None:
        """The oldest log is sound, and begins with this game.

        A full store removes a log before it has room to note the loss, so that note may be missing.
        """
        self.oldest = max(self.oldest, min(lowest, self.number))

    def book(self, oldest: int) -> bytes:
        """The change that says which games there should be, so that a missing one is noticed."""
        return field(BOOK, pack("<IIIB", oldest, self.told, self.number, bool(self.current)))
