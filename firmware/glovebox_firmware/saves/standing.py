"""What carries from one game to the next: the person's rating, and the score of a series.

Like the tally, both count the current game only in passing, since its last move may yet be undone.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from glovebox_engine import rating
from glovebox_firmware.saves.saved import AIDED, DRAWN, FOLLOWS, SavedGame

if TYPE_CHECKING:
    from glovebox_firmware.saves.saves import Saves

RATING: Final = 0  # the key of its note in the saves


def is_rated(saved: SavedGame) -> bool:
    return bool(saved.winner and saved.lone_person() and not saved.flags & AIDED)


def rating_now(saves: Saves, game: int) -> bytes:
    before, saved = saves.note(game, RATING), saves.current
    if not (saved and saved.game == game and is_rated(saved)):
        return before
    lost = rating.DRAW if saved.winner == DRAWN else rating.LOSS
    return rating.after(before, max(saved.seats), rating.WIN if saved.winner == saved.lone_person() else lost)


def start(saves: Saves, saved: SavedGame) -> None:
    """Make a game current, and in the same write fix what the last one did to the rating."""
    last = saves.current
    saves.start(
        saved, ((last.game, RATING, rating_now(saves, last.game)),) if last and is_rated(last) else ()
    )


def series_score(saved: SavedGame) -> list[int]:
    """The wins of the left and right sides, this game's included."""
    score = list(saved.series[1:])
    if saved.winner in (1, 2):
        score[saved.winner - 1 ^ saved.first] += 1
    return score


def series_goes_on(saved: SavedGame) -> bool:
    return max(series_score(saved)) < saved.series[0]


def rematch(saves: Saves, old: SavedGame, seed: int) -> SavedGame:
    """The next game at this table: everyone keeps their seat, and the other side is Player 1."""
    seats = old.seats[1], old.seats[0]
    if old.flags & FOLLOWS:
        level = rating.level_for(rating_now(saves, old.game))
        seats = seats[0] and level, seats[1] and level
    saved = SavedGame(old.game, old.options, seed, seats, 1 - old.first)
    saved.flags = old.flags & FOLLOWS
    left, right = series_score(old) if series_goes_on(old) else (0, 0)
    saved.series = old.series[0], left, right
    return saved
