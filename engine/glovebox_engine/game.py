"""The interface that every game shares."""

from __future__ import annotations

from array import array
from typing import Any, Final, Self

from glovebox_engine.phrases import tr

NOBODY: Final = 0
DECK: Final = 3
_CHANGEABLE = (list, bytearray, array, dict, set)


class IllegalMove(ValueError):
    """A move that the rules forbid here. The message names the rule."""


class MalformedMove(ValueError):
    """A word that is no move of this game in any position."""


class Game:
    """One position. Moves are integers below 512, and drawing a card is a move by DECK.

    A game needs only `legal_moves` and `apply`. It keeps its state in numbers and strings, and in
    bytearrays, arrays, sets, dicts and lists of them, which may be nested.
    """

    NAME = ""
    # Each option with its values, default first. Saves store indices: only ever append.
    OPTIONS: tuple[tuple[str, tuple[str, ...]], ...] = ()
    # Those added since the game's release. A record leaves one out while it has its default.
    LATER_OPTIONS: tuple[str, ...] = ()
    PLAYS_FORCED = False  # at the table, a lone legal move plays itself
    real = False  # the deck's moves are real cards, which people report

    def __init__(self, options: dict[str, str] | None = None) -> None:
        self.options = {name: values[0] for name, values in self.OPTIONS}
        for name, value in (options or {}).items():
            self.check_option(name, value)
            self.options[name] = value
        self.to_move = 1  # 1, 2, DECK, or NOBODY once the game is over
        self.winner = NOBODY  # and it stays so after a draw
        self.trace: list[Any] | None = None  # given a list, a game may tell it what a move does, step by step

    @property
    def is_over(self) -> bool:
        return self.to_move == NOBODY

    @classmethod
    def check_option(cls, name: str, value: str) -> None:
        """Raise ValueError, saying what is allowed, unless the game has this option and value."""
        for known, values in cls.OPTIONS:
            if known == name:
                if value not in values:
                    raise ValueError(tr("%s must be one of %s") % (name, ", ".join(values)))
                return
        if not cls.OPTIONS:
            raise ValueError(tr("%s has no options") % cls.NAME)
        raise ValueError(tr("the options of %s are %s") % (cls.NAME, ", ".join([o[0] for o in cls.OPTIONS])))

    def legal_moves(self) -> list[int]:
        """Every move that may come next, in an order that depends on the position alone."""
        raise NotImplementedError

    def refusal(self, move: int) -> str:
        """The rule that `move` breaks, or "" if it is legal."""
        return tr("the game is over") if self.is_over else self._refusal(move)

    def play(self, move: int) -> None:
        """Make a move. An illegal one raises IllegalMove and changes nothing."""
        rule = self.refusal(move)
        if rule:
            raise IllegalMove(rule)
        self.apply(move)

    def apply(self, move: int) -> None:
        """Make a move that is known to be legal, without checking it."""
        raise NotImplementedError

    def finish(self, winner: int) -> None:
        """For `apply` to end the game. With NOBODY it is a draw."""
        self.winner, self.to_move = winner, NOBODY

    def copy(self) -> Self:
        """The same position, sharing nothing that a move changes."""
        twin = object.__new__(type(self))
        for name, value in self.__dict__.items():
            setattr(twin, name, _copied(value) if isinstance(value, _CHANGEABLE) else value)
        return twin

    def after(self, move: int) -> Self:
        """The position that a legal move leads to, as a new object."""
        position = self.copy()
        position.apply(move)
        return position

    def mark(self) -> bytes:
        """What `at_mark` needs to come back here, always of one length. With none, going back replays."""
        return b""

    def at_mark(self, mark: bytearray) -> Self:
        """An earlier position of this game, as a new object."""
        raise NotImplementedError

    def _refusal(self, move: int) -> str:
        return "" if move in self.legal_moves() else tr("that move is not allowed now")


def _copied(value: Any) -> Any:
    if isinstance(value, list):
        return [_copied(item) if isinstance(item, _CHANGEABLE) else item for item in value]
    if not isinstance(value, dict):
        return value.copy() if isinstance(value, set) else value[:]
    twin = value.copy()
    for key in value:
        if isinstance(value[key], _CHANGEABLE):
            twin[key] = _copied(value[key])
    return twin
