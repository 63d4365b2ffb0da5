"""Stored games as records, and back, for `pull` and the simulator. The chip never imports this."""

from __future__ import annotations

from typing import TYPE_CHECKING

from glovebox_engine import catalog, record
from glovebox_engine.opponent import LEVELS, PERSON
from glovebox_firmware.saves import players
from glovebox_firmware.saves.saved import DAMAGED, DRAWN, OPENED, SavedGame

if TYPE_CHECKING:
    from glovebox_firmware.saves.saves import Saves

_SIDES = ("left", "right")


def to_record(saved: SavedGame, saves: Saves | None = None) -> str:
    """The game with its seats and seed, and the names that `saves` has. Raises ValueError as `match` does."""
    match = saved.match()
    match.names = names_of(saved, saves)
    return record.write(match, title(saved, saves), saved.seats, saved.first, True)


def names_of(saved: SavedGame, saves: Saves | None) -> tuple[str, str]:
    """With "" for a guest or the computer."""
    one, two = [players.player(saves, saved.player(number)) if saves else None for number in (1, 2)]
    return one.name if one else "", two.name if two else ""


def from_record(text: str, seed: int) -> tuple[SavedGame, bool]:
    """The game, and whether the record gave its seats; if not, two people play. Raises RecordError.

    `seed` deals the cards to come if the record has none. Nobody knows what help its players had.
    """
    match, seats, first, has_seed = record.read_seated(text)
    saved = SavedGame.of(match, seats or (PERSON, PERSON), first or 0)
    saved.seed = saved.seed if has_seed else seed
    saved.aid(OPENED)
    return saved, seats is not None


def title(saved: SavedGame, saves: Saves | None = None) -> str:
    """For a game that `match` can replay, as is `file_stem`."""
    names = names_of(saved, saves)
    one, two = ["%s, %s" % (names[n] or LEVELS[saved.seats[n]], _SIDES[saved.first ^ n]) for n in (0, 1)]
    outcome = (
        "Drawn" if saved.winner == DRAWN else "Player %d won" % saved.winner if saved.winner else "Unfinished"
    )
    return "%s: Player 1 (%s) against Player 2 (%s). %s. Game %d on the box.%s" % (
        catalog.title(catalog.name_of(saved.game)),
        one,
        two,
        outcome,
        saved.label,
        " Its save was damaged, so later moves may be missing." if saved.flags & DAMAGED else "",
    )


def file_stem(saved: SavedGame) -> str:
    """Such as `gearit` or `easypass-unfinished`."""
    ending = "-damaged" if saved.flags & DAMAGED else "" if saved.winner else "-unfinished"
    return catalog.name_of(saved.game) + ending
