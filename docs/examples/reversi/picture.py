"""The board on the lights, and the count of discs on the screen."""

from .rules import Reversi


def picture(game: Reversi) -> list[str]:
    letters = "".join(["#12"[disc] for disc in game.discs])
    return [letters[first : first + 8] + "." for first in range(0, 64, 8)] + ["........."]


def spot(move: int) -> tuple[int, int]:
    return move % 8, move // 8


def status_line(game: Reversi) -> str:
    return f"Discs: {game.discs.count(1)} to {game.discs.count(2)}"
