"""A game as it is stored: small numbers that mean nothing without its rules."""

from __future__ import annotations

from array import array
from typing import Final

from glovebox_engine import catalog
from glovebox_engine.match import Match

DRAWN: Final = 3  # as a winner

# Flags.
AIDED: Final = 1  # a hint, the guard or undo was used
FOLLOWS: Final = 2  # the computer's level was picked by the player's rating
DAMAGED: Final = 0x80  # later moves may be lost

MISSING: Final = -1  # the `game` of a stand-in for one that is wholly lost
_FIRST_ADDED: Final = 1 << 29  # lower ids are for Glovebox's own games

BROKEN = "This game's save is damaged."
TOO_NEW = "This game needs a newer version of Glovebox."
ABSENT = "This game is not installed. Its save is kept."


class SavedGame:
    def __init__(self, game: int, options: bytes, seed: int, seats: tuple[int, int], first: int) -> None:
        self.game = game  # as `catalog.game_id` gives it
        self.options = options  # a value's index for each of the game's OPTIONS
        self.seed = seed
        self.seats = seats  # the levels of Players 1 and 2
        self.first = first  # Player 1's side: 0 left, 1 right
        self.series = (0, 0, 0)  # the wins needed, or 0; and the left and right sides' before this game
        self.number = 0  # given by `Saves.start`
        self.moves = array("H")
        self.winner = 0
        self.flags = 0

    @staticmethod
    def of(match: Match, seats: tuple[int, int], first: int) -> SavedGame:
        game = match.game
        options = bytes([values.index(game.options[name]) for name, values in game.OPTIONS])
        saved = SavedGame(catalog.game_id(match.name), options, match.seed, seats, first)
        saved.update(match)
        return saved

    def update(self, match: Match) -> None:
        """Take the match's result, and share its moves."""
        self.moves = match.moves
        self.winner = match.game.winner or DRAWN * match.game.is_over

    def keep_moves(self, count: int) -> None:
        self.moves = self.moves[:count]

    def length(self) -> int:
        """How many moves the players have made: not the deck's, if the game says which those are."""
        name = catalog.name_of(self.game)
        cards = catalog.about(name).FIRST_CARD if name else 512
        return sum(move < cards for move in self.moves)

    def lone_person(self) -> int:
        """The player who is a person, if the other is the computer; otherwise 0."""
        return 0 if min(self.seats) or not max(self.seats) else self.seats.index(0) + 1

    def match(self) -> Match:
        """The game, replayed. Raises ValueError with BROKEN, TOO_NEW or ABSENT."""
        from glovebox_engine.opponent import LEVELS

        name = catalog.name_of(self.game)
        if not name:
            raise ValueError(BROKEN if self.game < 0 else TOO_NEW if self.game < _FIRST_ADDED else ABSENT)
        if max(self.seats) >= len(LEVELS):
            raise ValueError(TOO_NEW)
        known = catalog.rules(name).OPTIONS
        try:
            # Index 0 is always the default, so an option that only one version has may be left at it.
            options = {known[n][0]: known[n][1][value] for n, value in enumerate(self.options) if value}
        except IndexError:
            raise ValueError(TOO_NEW)
        try:
            return Match(name, options, self.seed, self.moves)
        except ValueError:
            raise ValueError(BROKEN)
