"""A game as the part of a link after its #. docs/development/page.md describes it."""

from __future__ import annotations

from binascii import crc32
from collections.abc import Iterable

from glovebox_engine.phrases import tr
from glovebox_engine.rng import SEED_MASK
from glovebox_firmware.saves import roster
from glovebox_firmware.saves.saved import ABSENT, RESIGNED, TOO_NEW, SavedGame

LIMIT = 4000  # characters
DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"  # nothing that a chat would take for formatting
UNSAID = -1  # the side of a g1 link, which names none: whoever opens it takes the side that is to move

ALTERED = tr(
    "This link was cut short or altered on the way. Copy the whole message and paste it under Open,"
    " or ask for the link again."
)
_NEWER = tr("This link needs a newer version of Glovebox.")
_UNPLAYABLE = {ABSENT: tr("This link is for a game that this Glovebox does not have."), TOO_NEW: _NEWER}


class Link:
    def __init__(self, saved: SavedGame, side: int = UNSAID, names: tuple[str, str] = ("", "")) -> None:
        self.saved = saved
        self.side = side  # the player that whoever opens it is, or 0 if it only shows the position
        self.names = names


def write(saved: SavedGame, side: int = UNSAID, names: tuple[str, str] = ("", "")) -> str:
    """In the first version, which any Glovebox can read, if that can say it all."""
    table = _pairs([saved.seats[0], saved.seats[1], saved.first])
    fields = ["g1", f"{saved.game:x}", f"{saved.seed:x}", table, _pairs(saved.options), _pairs(saved.moves)]
    quitter = 3 - saved.winner if saved.flags & RESIGNED else 0
    if quitter or side != UNSAID:
        fields[0] = "g2"
        fields += [_pairs([quitter, max(side, 0)])] + [_pairs(name.encode()) for name in names]
    body = ".".join(fields)
    fragment = body + "." + check(body)
    if len(fragment) > LIMIT:
        raise ValueError(tr("This game is too long for a link. Download its record instead."))
    return fragment


def read(fragment: str) -> Link:
    """A game that replays. Raises ValueError with a sentence that quotes nothing from the link."""
    body, _, given = fragment.rpartition(".")
    if given != check(body):
        raise ValueError(ALTERED)
    fields = body.split(".")
    if fields[0] == "g1":
        fields += ["0000", "", ""]
    elif fields[0] != "g2":
        raise ValueError(_NEWER)
    try:
        version, game, seed, table, options, moves, people, one, two = fields
        level, other_level, first = _numbers(table, 256)
        quitter, side = _numbers(people, 3)
        saved = SavedGame(
            int(game, 16), bytes(_numbers(options, 256)), int(seed, 16), (level, other_level), first
        )
        for move in _numbers(moves, 512):
            saved.moves.append(move)
        if first > 1 or not 0 <= saved.seed <= SEED_MASK or (side and max(saved.seats)):
            raise ValueError(ALTERED)
        match = saved.match()
        if quitter:
            match.resign(quitter)
        saved.update(match)
        return Link(saved, UNSAID if version == "g1" else side, (_name(one), _name(two)))
    except ValueError as error:
        raise ValueError(_UNPLAYABLE.get(str(error), ALTERED)) from None


def check(body: str) -> str:
    return f"{crc32(body.encode()):08x}"


def _name(pairs: str) -> str:
    """One that this box could not show is left out."""
    try:
        name = bytes(_numbers(pairs, 256)).decode()
    except UnicodeError:
        return ""
    return "" if roster.fault(name) else name


def _pairs(numbers: Iterable[int]) -> str:
    return "".join([DIGITS[number // 36] + DIGITS[number % 36] for number in numbers])


def _numbers(pairs: str, limit: int) -> list[int]:
    numbers = [int(pairs[at : at + 2], 36) for at in range(0, len(pairs), 2)]
    if len(pairs) % 2 or not all([0 <= number < limit for number in numbers]):
        raise ValueError(ALTERED)
    return numbers
