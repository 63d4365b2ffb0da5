"""The board on the lights: one for each square."""

from .rules import Five


def picture(game: Five) -> list[str]:
    letters = "".join([".12"[owner] for owner in game.squares])
    return [letters[first : first + 9] for first in range(0, 81, 9)]


def spot(move: int) -> tuple[int, int]:
    return move % 9, move // 9
