"""A game as it is stored: small numbers that mean nothing without its rules."""

from __future__ import annotations

from array import array
from typing import Any, Final

from glovebox_engine import catalog
from glovebox_engine.match import Match
from glovebox_engine.phrases import tr

DRAWN: Final = 3  # as a winner

# Flags.
AIDED: Final = 1  # it was not all played here without help
FOLLOWS: Final = 2  # the computer's level was picked by the player's rating
RESIGNED: Final = 4  # by the loser
COUNTED: Final = 0x40  # it waited for so long that the rating took it as lost
DAMAGED: Final = 0x80  # later moves may be lost
# Three more bits hold the first cause of AIDED, or 0 if an earlier release set it.
CAUSE: Final = 0x38
HINT: Final = 0x08
UNDO: Final = 0x10
GUARD: Final = 0x18
LIGHTS: Final = 0x20
COPY: Final = 0x28  # it was played on from another game's position
OPENED: Final = 0x30  # from a record or a link
UNKNOWN: Final = 0x38  # save format 1 kept no note of help

# Players' ids. Everything that was stored before there were players is FIRST's.
GUEST: Final = 0
FIRST: Final = 1
FAMILY: Final = 0x1FFFFFFF  # in place of a game's id, for the notes on players, cups and waiting games
FRIEND: Final = 144  # and up to VISITOR: somebody who plays by link, from elsewhere
VISITOR: Final = 200  # and up: the guests in a cup
# The kinds of help that a player can have.
HINTS: Final = 1
GUARDED: Final = 2
SIGNALS: Final = 4
# Some keys of FAMILY's notes.
ROSTER: Final = 128
MOVED: Final = 129
WAITING: Final = 130
CUPS: Final = 136
CUP_KEYS: Final = 8  # more than may be begun, for one that has just been won and one from an earlier release

MISSING: Final = -1  # the `game` of a stand-in for one that is wholly lost
_OPENING: Final = 6  # the players' moves before which a rated game can be left for nothing
_FIRST_ADDED: Final = 1 << 29  # lower ids are for Glovebox's own games

BROKEN = tr("This game's save is damaged.")
TOO_NEW = tr("This game needs a newer version of Glovebox.")
ABSENT = tr("This game is not installed. Its save is kept.")


class SavedGame:
    origin = 0  # the number that it began with, if it has been put aside and taken up again
    players: tuple[int, ...] = ()  # the ids of Players 1 and 2; see `player`
    hinted: tuple[int, ...] = ()  # the hints given, as `Hindsight` takes them. It is not stored
    contest: Any = None  # until a new game starts: the series or cup that it is the next of

    def __init__(self, game: int, options: bytes, seed: int, seats: tuple[int, int], first: int) -> None:
        self.game = game  # as `catalog.game_id` gives it
        self.options = options  # a value's index for each of the game's OPTIONS
        self.seed = seed
        self.seats = seats  # the levels of Players 1 and 2
        self.first = first  # Player 1's side: 0 left, 1 right
        self.series = (0, 0, 0)  # see docs/development/save-format.md
        self.number = 0  # its place in the logs, given by `Saves.start`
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
        self.flags = self.flags & ~RESIGNED | RESIGNED * bool(match.resigned)

    def aid(self, cause: int) -> None:
        self.flags |= AIDED if self.flags & CAUSE else AIDED | cause

    @property
    def label(self) -> int:
        """The number that players know it by."""
        return self.origin or self.number

    @property
    def begun(self) -> bool:
        """Whether there is anything to keep."""
        return bool(len(self.moves) or self.winner)

    def player(self, number: int) -> int:
        """The id of Player 1 or 2. The computer's is GUEST."""
        return self.players[number - 1] if self.players else FIRST * (self.lone_person() == number)

    def can_rate(self) -> bool:
        you = self.lone_person()
        return bool(you and self.player(you) < VISITOR and not self.flags & (AIDED | COUNTED))

    def is_owed(self) -> bool:
        """Whether it counts as lost while it is put aside."""
        return not self.winner and self.can_rate() and self.length() >= _OPENING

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
            match = Match(name, options, self.seed, self.moves)
            if self.flags & RESIGNED:
                match.resign(3 - self.winner)
            return match
        except ValueError:
            raise ValueError(BROKEN)
