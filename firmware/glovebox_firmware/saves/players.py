"""The players, and what is kept for each. docs/development/save-format.md gives the notes' bytes."""

from __future__ import annotations

from struct import pack, unpack
from typing import TYPE_CHECKING, Final

from glovebox_engine import rating
from glovebox_firmware.saves.saved import FAMILY, FIRST, FOLLOWS, GUEST, ROSTER, VISITOR, SavedGame

if TYPE_CHECKING:
    from typing import Protocol

    Note = tuple[int, int, bytes]

    class Notes(Protocol):
        def note(self, game: int, key: int) -> bytes: ...

    class Rated(Notes, Protocol):
        def rating(self, game: int, id: int) -> bytes: ...


MOST: Final = 8
MOST_IF_SMALL: Final = 5  # what is kept for each stays in memory beside a game
LAST_ID: Final = 62
OWN: Final = 64  # plus an id: in a game's notes the player's book, and in FAMILY's their rivals
RATING: Final = 0  # FIRST's rating and puzzles have these keys, as they did before there were players
PUZZLES: Final = 1

_RECORD = "<6HB"
_RECORD_END: Final = 16
RIVAL = "<B6H"
RIVAL_SIZE: Final = 13


class Player:
    def __init__(self, id: int, note: bytes) -> None:
        self.id = id
        self.colour, self.picture, self.help, self.cups = note[:4]
        self.name = note[4:].decode()

    def note(self) -> Note:
        return FAMILY, self.id, bytes((self.colour, self.picture, self.help, self.cups)) + self.name.encode()


def player(notes: Notes, id: int) -> Player | None:
    """None for a guest, and for a player who has been deleted or has no name yet."""
    note = notes.note(FAMILY, id)
    return Player(id, note) if note else None


def everyone(notes: Notes) -> list[Player]:
    return [Player(id, notes.note(FAMILY, id)) for id in notes.note(FAMILY, ROSTER)[1:]]


def nameless(notes: Notes) -> int:
    """Whose rating a person without a name has: the first player's, until somebody takes that place."""
    return GUEST if notes.note(FAMILY, ROSTER) else FIRST


class Book:
    """One player's rating, record against the computer and puzzles, in one game."""

    def __init__(self, notes: Notes, game: int, id: int) -> None:
        self._game, self._id = game, id
        note = notes.note(game, OWN + id)
        self.rating = note[:3] if any(note[:2]) else b""
        # Wins, losses and draws; the same with help; and the highest rung beaten without help.
        self.record = list(unpack(_RECORD, note[3:_RECORD_END] or bytes(13)))
        self.puzzles = note[_RECORD_END:]
        if id == FIRST:
            self.rating, self.puzzles = notes.note(game, RATING), notes.note(game, PUZZLES)

    def notes(self) -> list[Note]:
        game, key, record = self._game, OWN + self._id, pack(_RECORD, *self.record)
        if self._id != FIRST:
            return [(game, key, (self.rating or bytes(3)) + record + self.puzzles)]
        own = bytes(3) + record if any(record) else b""
        return [(game, RATING, self.rating), (game, PUZZLES, self.puzzles), (game, key, own)]


def rivals(notes: Notes, id: int) -> dict[int, list[int]]:
    """By each higher id: this player's wins, losses and draws against them, and the same with help."""
    note = notes.note(FAMILY, OWN + id)
    rows = [unpack(RIVAL, note[at : at + RIVAL_SIZE]) for at in range(0, len(note), RIVAL_SIZE)]
    return {row[0]: list(row[1:]) for row in rows}


def rivals_note(id: int, found: dict[int, list[int]]) -> Note:
    return FAMILY, OWN + id, b"".join([pack(RIVAL, other, *found[other]) for other in sorted(found)])


def seat(ledger: Rated, saved: SavedGame, ids: tuple[int, int]) -> None:
    """Give a new game its players. If it FOLLOWS, the computer takes the level that suits its rival."""
    you = saved.lone_person()
    if you and ids[you - 1] < VISITOR and not ledger.note(FAMILY, ids[you - 1]):
        id = nameless(ledger)
        ids = (id, GUEST) if you == 1 else (GUEST, id)
    if ids != (saved.player(1), saved.player(2)):
        saved.players = ids
    if you and saved.flags & FOLLOWS:
        level = rating.level_for(ledger.rating(saved.game, ids[you - 1]))
        saved.seats = saved.seats[0] and level, saved.seats[1] and level
