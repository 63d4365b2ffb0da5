"""A game as the part of a link after its #. docs/simulator.md describes it."""

from __future__ import annotations

from binascii import crc32
from collections.abc import Iterable

from glovebox_firmware.saves.saved import ABSENT, RESIGNED, TOO_NEW, SavedGame

LIMIT = 4000  # characters
_VERSION = "g1"
_RESIGNED = "g2"  # the same, with the player who resigned after the moves
_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"  # nothing that a chat would take for formatting
_CLOSERS = ".,;:!?)]>'\""  # what a sentence may leave on the end of a link
_SEEDS = 1 << 30

_ALTERED = "This link was cut short or altered on the way. Ask for it again."
_NEWER = "This link needs a newer version of Glovebox."
_UNPLAYABLE = {ABSENT: "This link is for a game that this Glovebox does not have.", TOO_NEW: _NEWER}


def write(saved: SavedGame) -> str:
    table = _pairs([saved.seats[0], saved.seats[1], saved.first])
    body = f"{_VERSION}.{saved.game:x}.{saved.seed:x}.{table}.{_pairs(saved.options)}.{_pairs(saved.moves)}"
    if saved.flags & RESIGNED:
        body = f"{_RESIGNED}{body[2:]}.{3 - saved.winner}"
    fragment = body + "." + _check(body)
    if len(fragment) > LIMIT:
        raise ValueError("This game is too long for a link. Download its record instead.")
    return fragment


def read(fragment: str) -> SavedGame:
    """A game that replays. Raises ValueError with a sentence that quotes nothing from the link."""
    if len(fragment) > LIMIT:
        raise ValueError(f"This link is longer than the limit of {LIMIT} characters.")
    body, _, check = fragment.lower().rstrip(_CLOSERS).rpartition(".")
    if check != _check(body):
        raise ValueError(_ALTERED)
    if body[:3] not in (_VERSION + ".", _RESIGNED + "."):
        raise ValueError(_NEWER)
    try:
        quitter = ""
        if body.startswith(_RESIGNED):
            body, _, quitter = body.rpartition(".")
        _, game, seed, table, options, moves = body.split(".")
        one, two, first = _numbers(table, 256)
        saved = SavedGame(int(game, 16), bytes(_numbers(options, 256)), int(seed, 16), (one, two), first)
        for move in _numbers(moves, 512):
            saved.moves.append(move)
        if first > 1 or not 0 <= saved.seed < _SEEDS:
            raise ValueError(_ALTERED)
        match = saved.match()
        if body.startswith(_RESIGNED):
            match.resign(("1", "2").index(quitter) + 1)
        saved.update(match)
    except ValueError as error:
        raise ValueError(_UNPLAYABLE.get(str(error), _ALTERED)) from None
    return saved


def _check(body: str) -> str:
    return f"{crc32(body.encode()):08x}"


def _pairs(numbers: Iterable[int]) -> str:
    return "".join([_DIGITS[number // 36] + _DIGITS[number % 36] for number in numbers])


def _numbers(pairs: str, limit: int) -> list[int]:
    numbers = [int(pairs[at : at + 2], 36) for at in range(0, len(pairs), 2)]
    if not all(0 <= number < limit for number in numbers):
        raise ValueError(_ALTERED)
    return numbers
