"""A game as it is stored: small numbers that mean nothing without its rules."""

from __future__ import annotations

from array import array

from glovebox_engine import catalog
from glovebox_engine.match import Match


class SavedGame:
    def __init__(self, game: int, options: bytes, seed: int, seats: tuple[int, int], first: int) -> None:
        self.game = game  # index into catalog.GAMES
        self.options = options  # a value's index for each of the game's OPTIONS
        self.seed = seed
        self.seats = seats  # the levels of Players 1 and 2
        self.first = first  # Player 1's side: 0 left, 1 right
        self.moves = array("H")
        self.winner = 0

    def lone_person(self) -> int:
        """The player who is a person, if the other is the computer; otherwise 0."""
        return 0 if min(self.seats) or not max(self.seats) else self.seats.index(0) + 1

    def match(self) -> Match:
        """The game, replayed. Raises ValueError unless this version's rules allow all of it."""
        try:
            name = catalog.NAMES[self.game]
            known = catalog.rules(name).OPTIONS
            # Index 0 is always the default, so an option that only one version has may be left at it.
            options = {known[n][0]: known[n][1][value] for n, value in enumerate(self.options) if value}
        except IndexError:
            raise ValueError("it needs a newer version of Glovebox")
        return Match(name, options, self.seed, self.moves)
