"""The box's stored games, as the page lists and downloads them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from glovebox_engine import catalog
from glovebox_engine.opponent import LEVELS
from glovebox_firmware.saves.records import file_stem, names_of, to_record
from glovebox_firmware.saves.saved import DAMAGED, DRAWN, RESIGNED
from glovebox_tools.simulator.portable.archive import zipped

if TYPE_CHECKING:
    from glovebox_firmware.saves.saved import SavedGame
    from glovebox_firmware.saves.saves import Saves


def listing(saves: Saves) -> dict[str, Any]:
    """Every stored game, newest first. None is replayed, so a long list is quick."""
    games = [
        {"key": saved.label, "title": _title(saved), "detail": _detail(saved, saves)} for saved in _all(saves)
    ]
    note = "" if games else "None yet. A game is listed from its first move."
    if saves.dropped:
        note = f"To make room, the box has dropped the games up to number {saves.dropped}."
    return {"games": games, "note": note}


def find(saves: Saves, number: int | None) -> SavedGame:
    """The game with this number, or with none, the latest."""
    current = saves.current
    if current and number in (None, current.label):
        return current
    if number is None:
        raise ValueError("There is no game to share yet. Start one first.")
    for saved in _all(saves):
        if saved.label == number:
            return saved
    raise ValueError("That game is no longer stored.")


def as_record(saved: SavedGame, saves: Saves | None = None) -> tuple[str, str]:
    """A file's name and its text. Raises ValueError if the game cannot be replayed."""
    text = to_record(saved, saves)
    return f"{saved.label:04}-{file_stem(saved)}.txt", text


def records(saves: Saves) -> list[dict[str, str]]:
    """Every game that can be replayed, newest first."""
    found = []
    for saved in _all(saves):
        try:
            file, text = as_record(saved, saves)
        except ValueError:
            continue
        found.append({"title": f"{_title(saved)}: {_detail(saved, saves)}", "file": file, "record": text})
    return found


def export(saves: Saves) -> tuple[bytes, str]:
    """A zip of all the records, and what to say about it."""
    found, stored = records(saves), saves.count()
    games = counted(len(found), "game")
    message = f"The zip holds {games}."
    if len(found) < stored:
        message += f" It lacks {stored - len(found)} that this box cannot replay."
    return zipped([(game["file"], game["record"].encode()) for game in found]), message


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" + ("" if number == 1 else "s")


def _all(saves: Saves) -> list[SavedGame]:
    return saves.page(0, saves.count())


def _title(saved: SavedGame) -> str:
    name = catalog.name_of(saved.game)
    title = catalog.title(name) if name else "Lost" if saved.game < 0 else "A game that is not installed"
    return f"{saved.label}. {title}"


def _detail(saved: SavedGame, saves: Saves) -> str:
    if saved.game < 0:
        return "Its save is damaged."
    names, winner = names_of(saved, saves), saved.winner
    levels = [LEVELS[seat] if seat < len(LEVELS) else "computer" for seat in saved.seats]
    if saved.flags & DAMAGED:
        result = "damaged, so later moves may be lost"
    elif winner in (0, DRAWN):
        result = "drawn" if winner else "unfinished"
    else:
        result = (
            (names[winner - 1] or f"Player {winner}")
            + " won"
            + " by resignation" * bool(saved.flags & RESIGNED)
        )
    seats = " v ".join([names[at] or levels[at] for at in (0, 1)])
    return ", ".join([seats, counted(saved.length(), "move"), result])
