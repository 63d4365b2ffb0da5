"""The interface that every game shares."""

from __future__ import annotations

from typing import Final

NOBODY: Final = 0
DECK: Final = 3


class IllegalMove(ValueError):
    """A move that the rules forbid here. The message names the rule."""


class MalformedMove(ValueError):
    """A word that is no move of this game in any position."""


class Game:
    """One position. Moves are integers below 512, and drawing a card is a move by DECK."""

    NAME = ""
    # Each option with its values, default first. Saves store indices: only ever append.
    OPTIONS: tuple[tuple[str, tuple[str, ...]], ...] = ()

    def __init__(self, options: dict[str, str] | None = None) -> None:
        self.options = {name: values[0] for name, values in self.OPTIONS}
        for name, value in (options or {}).items():
            self.check_option(name, value)
            self.options[name] = value
        self.to_move = 1  # 1, 2, DECK, or NOBODY once the game is over
        self.winner = NOBODY

    @classmethod
    def check_option(cls, name: str, value: str) -> None:
        """Raise ValueError, saying what is allowed, unless the game has this option and value."""
        for known, values in cls.OPTIONS:
            if known == name:
                if value not in values:
                    raise ValueError("%s must be one of %s" % (name, ", ".join(values)))
                return
        raise ValueError("the options of %s are %s" % (cls.NAME, ", ".join([o[0] for o in cls.OPTIONS])))

    def legal_moves(self) -> list[int]:
        """Every move that may come next, in an order that depends on the position alone."""
        raise NotImplementedError

    def refusal(self, move: int) -> str:
        """The rule that `move` breaks, or "" if it is legal."""
        return "the game is over" if self.winner else self._refusal(move)

    def play(self, move: int) -> None:
        """Make a move. An illegal one raises IllegalMove and changes nothing."""
        rule = self.refusal(move)
        if rule:
            raise IllegalMove(rule)
        self.apply(move)

    def apply(self, move: int) -> None:
        """Make a move that is known to be legal, without checking it."""
        raise NotImplementedError

    def _refusal(self, move: int) -> str:
        raise NotImplementedError
