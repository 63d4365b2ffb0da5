"""A game in play: the match, the seats, the computer, undo and saving. Nothing else makes a move."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final

from glovebox_engine import catalog
from glovebox_engine.game import DECK
from glovebox_engine.opponent import CHAMPION, LADDER, PERSON, thinking_seed
from glovebox_firmware.saves.saved import HINT, UNDO

if TYPE_CHECKING:
    from glovebox_engine.description import Advice
    from glovebox_engine.edition import Edition
    from glovebox_engine.game import Game
    from glovebox_engine.match import Match
    from glovebox_engine.opponent import Opponent
    from glovebox_firmware.port import Port
    from glovebox_firmware.saves.saves import Saves

NO_MOVE: Final = -1
_SPARE_MOVES: Final = 32  # to reserve memory for, in a game of no fixed length


class Played:
    """A move that has been made, for a view to show."""

    def __init__(self, move: int, before: Game, after: Game, trace: list[Any]) -> None:
        self.move = move
        self.before = before
        self.after = after
        self.trace = trace  # what the rules said that it did


def latest(match: Match, count: int, after: Game | None = None) -> Played | None:
    """The last of a match's first `count` moves, which led to `after`. It has no trace."""
    if not count:
        return None
    move, before = match.moves[count - 1], match.position(count - 1)
    return Played(move, before, after or before.after(move), [])


def seated(name: str, edition: Edition, seats: tuple[int, int]) -> tuple[int, int]:
    """The levels that take the seats when these are asked for, as a box may lack the ladder's upper rungs."""
    rungs = catalog.about(name).rungs(edition)
    one, two = [LADDER[rungs - 1] if rungs and level in LADDER[rungs:] else level for level in seats]
    return one, two


class Referee:
    """A referee that saves nothing, for a lesson or a puzzle. A real game has a `SavingReferee`."""

    def __init__(self, match: Match, port: Port, seats: tuple[int, int] = (PERSON, PERSON)) -> None:
        self.match = match
        self.seats = seats
        self._port = port
        self._computer: Opponent | None = None
        self.last = latest(match, len(match.moves), match.game)

    @property
    def game(self) -> Game:
        return self.match.game

    def decides(self, mover: int) -> bool:
        """Whether this mover's moves are made by a person."""
        return self.game.real if mover == DECK else self.seats[mover - 1] == PERSON

    def due(self) -> int:
        """The move that comes by itself now, a dealt card or a forced move, or else NO_MOVE."""
        game = self.game
        if game.to_move == DECK:
            return NO_MOVE if game.real else self.match.next_card()
        return game.legal_moves()[0] if _is_forced(game) else NO_MOVE

    def play(self, move: int) -> Played:
        """Make a move. An illegal one raises IllegalMove and changes nothing."""
        game = self.game
        played = Played(move, game.copy(), game, [])
        game.trace = played.trace
        try:
            self.match.play(move)
        finally:
            game.trace = None
        self.last = played
        return played

    def computer(self) -> Opponent:
        """The computer player. Its code is loaded the first time, which takes a while."""
        if not self._computer:
            port = self._port
            port.tidy()  # or its buffers would be scattered among garbage
            self._computer = catalog.about(self.match.name).opponent(port.read_table, port.edition())
        return self._computer

    def advice(self) -> Advice:
        return catalog.about(self.match.name).advice()

    def begin_thinking(self) -> None:
        """Start on the mover's choice: at the seat's level, or at the best for a person, as a hint."""
        match = self.match
        level = self.seats[match.game.to_move - 1] or CHAMPION
        self.computer().begin(match.game, level, thinking_seed(match.seed, len(match.moves)))

    def think(self) -> int:
        """Do a slice of thinking. Gives the choice once there is one, and NO_MOVE until then."""
        computer = self.computer()
        return computer.move if computer.step() else NO_MOVE

    def decision(self, count: int, way: int) -> int:
        """How many moves come before a person's next real choice, going this way from `count`; or -1."""
        movers = self.match.movers
        count += way
        while 0 <= count < len(movers):
            if self.decides(movers[count]) and not (
                self.game.PLAYS_FORCED and _is_forced(self.match.position(count))
            ):
                return count
            count += way
        return -1

    def undo(self, count: int) -> None:
        """Take back all but the first `count` moves."""
        if self.is_help(count):
            self.note_help(UNDO)
        self.match.cut(min(count, len(self.match.moves)))
        self.last = latest(self.match, count, self.game)

    def is_help(self, count: int) -> bool:
        """Whether such an undo takes back somebody's choice, and not only real cards that were mistyped."""
        at = count if count < len(self.match.movers) else -1
        while at >= 0 and self.match.movers[at] == DECK:
            at = self.decision(at, 1)
        return at >= 0 or bool(self.match.resigned)

    def resign(self, player: int) -> None:
        self.match.resign(player)

    def note_help(self, cause: int = HINT) -> None:
        """A person has had a hint, a warning or a move back."""

    def note_hint(self, move: int) -> None:
        """The box has advised this move here."""

    def save(self) -> None:
        """Bring the saves up to date. It is a step of its own because a flash erase can stall the chip."""


class SavingReferee(Referee):
    """The referee of the box's current game."""

    def __init__(self, saves: Saves, port: Port) -> None:
        """Raises ValueError if the game cannot be replayed."""
        saved = saves.current
        assert saved
        match = saved.match()
        # A record or a backup can name a level that this box lacks. The rating goes by the one that plays.
        seats = seated(match.name, port.edition(), saved.seats)
        if seats != saved.seats and not saved.winner:
            saves.reseat(seats)
        super().__init__(match, port, saved.seats)
        self.saved = saved
        self._saves = saves
        self._stored = len(self.match.moves)  # how many leading moves the saves have right
        saved.moves = match.moves  # which frees the saves' own copy first
        if not saved.winner:
            match.reserve(catalog.about(match.name).most_moves(match.game) or self._stored + _SPARE_MOVES)
            saved.moves = match.moves

    def undo(self, count: int) -> None:
        super().undo(count)
        self._stored = min(self._stored, count)
        self.saved.hinted = tuple([hint for hint in self.saved.hinted if hint >> 9 <= count])

    def note_hint(self, move: int) -> None:
        self.saved.hinted += (len(self.match.moves) << 9 | move,)

    def note_help(self, cause: int = HINT) -> None:
        self.saved.aid(cause)

    def save(self) -> None:
        saved = self.saved
        saved.update(self.match)
        self._saves.sync(self._stored)
        self._stored = len(saved.moves)


def _is_forced(game: Game) -> bool:
    return game.PLAYS_FORCED and game.to_move != DECK and len(game.legal_moves()) == 1
