"""Making, naming and deleting players."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from glovebox_engine import catalog
from glovebox_engine.opponent import LADDER, LEVELS
from glovebox_engine.phrases import tr
from glovebox_firmware.draw.letters import is_drawn, lower
from glovebox_firmware.saves import players, tally
from glovebox_firmware.saves.players import LAST_ID, OWN, Book, Player
from glovebox_firmware.saves.saved import FAMILY, FIRST, GUARDED, HINTS, ROSTER, SIGNALS

if TYPE_CHECKING:
    from glovebox_firmware.saves.players import Note
    from glovebox_firmware.saves.saves import Saves

NAME_SIZE: Final = 8
_LOOKS: Final = 8  # colours, and pictures
_RESERVED = ("guest", "adaptive") + LEVELS


def refusal(saves: Saves, name: str, id: int = -1) -> str:
    """Why this cannot be the name of this player or a new one, in a line; or ""."""
    taken = [lower(other.name) for other in players.everyone(saves) if other.id != id]
    return tr("That name is taken") if lower(name) in taken else fault(name)


def fault(name: str) -> str:
    """Why it cannot be anybody's."""
    if not name or len(name) > NAME_SIZE:
        return tr("A name has 1 to %d letters") % NAME_SIZE
    for letter in name:
        if letter == "#" or not is_drawn(letter):
            return tr("A name cannot have %s") % (letter if letter > " " else "?")
    return tr("The box uses that name") * ("P1" in name or "P2" in name or lower(name) in _RESERVED)


def add(saves: Saves, name: str) -> Player:
    """The first player ever made inherits the ratings, puzzles and tally that the box had.

    Ids are given out in rotation, so that a deleted player's games do not soon pass to somebody new.
    """
    roster, others = saves.note(FAMILY, ROSTER), players.everyone(saves)
    id = roster[0] if roster else FIRST
    while roster and (id == roster[0] or id in list(roster[1:])):
        id = id + 1 if id < LAST_ID else FIRST + 1
    colour = min(set(range(_LOOKS)) - {other.colour for other in others})
    picture = min(set(range(_LOOKS)) - {other.picture for other in others})
    settings = saves.settings
    help = HINTS if roster else HINTS * settings.hints | GUARDED * settings.guard | SIGNALS * settings.signals
    new = Player(id, bytes((colour, picture, help, 0)) + name.encode())
    notes = [new.note(), (FAMILY, ROSTER, bytes((id,)) + roster[1:] + bytes((id,)))]
    saves.keep_all(notes + ([] if roster else _inherited(saves)))
    return new


def _inherited(saves: Saves) -> list[Note]:
    """The tally against the computer, as the first player's record. The game in play is counted later."""
    notes: list[Note] = []
    for game in [catalog.game_id(name) for name in catalog.NAMES]:
        book = Book(saves, game, FIRST)
        book.record[:3] = [0, 0, 0]
        for rung, level in enumerate(LADDER):
            counts = tally.results(saves, game, level, None)
            book.record[:3] = [min(book.record[at] + counts[at], 0xFFFF) for at in range(3)]
            book.record[6] = rung + 1 if counts[0] else book.record[6]
        notes += book.notes()
    return notes


def delete(saves: Saves, id: int) -> None:
    """Their games stay, as a guest's."""
    roster = saves.note(FAMILY, ROSTER)
    notes = [(FAMILY, ROSTER, roster[:1] + bytes([other for other in roster[1:] if other != id]))]
    notes += [(FAMILY, id, b"")] + [(game, OWN + id, b"") for game in saves.noted()]
    for key in (players.RATING, players.PUZZLES) if id == FIRST else ():
        notes += [(game, key, b"") for game in saves.noted() if game != FAMILY]
    for other in roster[1:]:
        found = players.rivals(saves, other)
        if found.pop(id, None):
            notes.append(players.rivals_note(other, found))
    saves.keep_all(notes)
