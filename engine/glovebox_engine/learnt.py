"""What a computer learnt about an added game when it was built: what its rules cost, and what is good.

A study is a dict that the tools make. Values are in ten-thousandths of a win.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Final

if TYPE_CHECKING:
    from glovebox_engine.game import Game
    from glovebox_engine.notation import Pictures

WIN: Final = 10_000
SHAPES: Final = 24
_MOST: Final = 9000  # that a position can seem to be worth
_EDGE = "|" * 11
# With nothing learnt, as for a small game. The costs are a Pico's microseconds.
UNSTUDIED: dict[str, Any] = {
    "costs": (1000, 500, 100, 0),  # to make a move on a copy, list the moves, value a position, value a move
    "dearer": {},  # by option and value: the percentage of those costs that it has
    "turn": (0, 0),  # what it is worth to Player 1 that each player is to move
    "score": 0,  # and each point of the author's score
    "symbols": (),  # each a place in the state, and by symbol, its worth in each slot there
    "numbers": (),  # each a place, and by the player to move, each slot's worth for a unit
    "moves": {},  # what a move is worth to its maker, beyond the position that it leads to
    "shapes": (),  # the same, for each of the SHAPES
}


class Values:
    def __init__(
        self,
        study: dict[str, Any] = UNSTUDIED,
        score: Callable[[Any], float] | None = None,
        pictures: Pictures | None = None,
    ) -> None:
        self._study, self._score, self._pictures = study, score, pictures
        self._symbols = self._numbers = ()

    def suit(self, game: Game) -> list[int]:
        """Get ready for this game's options, and give its costs. A board of another size is not valued."""
        study = self._study
        self._symbols, self._numbers = [  # type: ignore[assignment]
            [term for term in study[kind] if _size(game, term[0]) == term[1]]
            for kind in ("symbols", "numbers")
        ]
        percent = 100
        for option in game.options.items():
            percent = percent * study["dearer"].get(option, 100) // 100
        return [cost * percent // 100 for cost in study["costs"]]

    def of_position(self, game: Game) -> int:
        """To Player 1, with a player to move. It is always less than a WIN."""
        mover = game.to_move - 1
        total: int = self._study["turn"][mover]
        if self._score:
            total += int(self._study["score"] * self._score(game))
        term: Any
        for term in self._symbols:
            worth = term[2]
            for at, symbol in enumerate(slots(game, term[0])):
                if symbol in worth:
                    total += worth[symbol][at]
        for term in self._numbers:
            for number, each in zip(slots(game, term[0]), term[2][mover]):
                total += number * each
        return total * _MOST // (abs(total) + _MOST)

    def board(self, game: Game) -> bytes:
        """For `of_move`."""
        return padded(self._pictures, game) if self._pictures and self._study["shapes"] else b""

    def of_move(self, board: bytes, player: int, move: int) -> int:
        total: int = self._study["moves"].get(move, 0)
        if board:
            assert self._pictures and self._pictures.spot
            for shape in shapes(board, player, self._pictures.spot(move)):
                total += self._study["shapes"][shape]
        return total


def slots(game: Game, place: tuple[Any, ...]) -> Any:
    """The row of values at a place: an attribute's name, and perhaps an index or a key within it."""
    found = getattr(game, place[0])
    if len(place) > 1:
        found = found[place[1]]
    return (found,) if isinstance(found, int) else found


def padded(pictures: Pictures, game: Game) -> bytes:
    return (_EDGE + "|".join(pictures.picture(game)) + _EDGE).encode()


def shapes(board: bytes, player: int, spot: tuple[int, int]) -> list[int]:
    """The lines of lights that meet at a spot, each by whose it is, its length and how many ends are free."""
    cell, found = 11 + spot[0] + 10 * spot[1], []
    for step in (1, 9, 10, 11):
        for colour in b"12":
            if colour == board[cell + step] or colour == board[cell - step]:
                length = free = 0
                for way in (step, -step):
                    at = cell + way
                    while board[at] == colour:
                        length, at = length + 1, at + way
                    free += board[at] == board[cell]
                found.append((colour != 48 + player) * 12 + (min(length, 4) - 1) * 3 + free)
    return found


def _size(game: Game, place: tuple[Any, ...]) -> int:
    try:
        return len(slots(game, place))
    except (AttributeError, LookupError, TypeError):
        return -1
