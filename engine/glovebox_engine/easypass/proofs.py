"""What the opponent's solver can prove for the coach, within a budget.

An answer is the plies within which the game ends: odd if the mover wins, even if it loses, 0 if not proved.
"""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterator
from typing import TYPE_CHECKING, Any, Final

from glovebox_engine.coach import NO_MOVE, WHOLE_GAME, Verdict
from glovebox_engine.easypass.exchanges import repeats_a_queue
from glovebox_engine.easypass.kernel import NO_HORIZON, PAUSED
from glovebox_engine.easypass.rules import source_of, spaces_of
from glovebox_engine.phrases import tr
from glovebox_engine.room import STACK_WORDS, TABLE_WORDS

if TYPE_CHECKING:
    from glovebox_engine.easypass.rules import EasyPass
    from glovebox_engine.easypass.solver import Solver

# The solver's work in a millisecond, by runtime. On a chip it is the same as in the opponent's PACES, but
# importing those would load the opponent.
PACES = {"micropython": 1700, "circuitpython": 70, "browser": 6800}
SIZES = (TABLE_WORDS, STACK_WORDS)  # the opponent's, so that the two can share one solver
BROWSER_SIZES = (65536, 2048)
_COUNTING_MS: Final = 200
_SOLVING_MS: Final = 600
_SLICE_MS: Final = 9
NEXT_RED: Final = 1
_REACH: Final = 190  # with more spaces than this left to drive, no race is ever settled
_GLANCE_MS: Final = 150
_SOON: Final = 5  # plies
_COUNTED: Final = 13  # plies; a longer ending is searched without counting them


class Proofs:
    def __init__(
        self, solver: Solver, pace: int, ranked: Callable[[EasyPass], Generator[None, None, list[int]]]
    ) -> None:
        """`pace` is the solver's work in a millisecond, and `ranked` gives the likeliest moves first."""
        self.solver, self._pace, self._ranked = solver, pace, ranked
        self._ms = 0  # what is left of the budget
        self._user: object = None  # the search whose position the solver has
        self._layout = b""
        self._turns = 0  # how often the solver has changed hands

    def judge(self, game: EasyPass, position: EasyPass) -> Generator[None, None, Verdict | None]:
        """The verdict on the move from `game` to `position`, if the search has one."""
        theirs = yield from self._outcome(position)
        if not theirs:
            return None
        if theirs % 2 == 0:
            return Verdict(tr("Wins in %d") % (theirs // 2 + 1), proved=True)
        mine = yield from self._outcome(game)
        if mine and mine % 2 == 0:
            return Verdict(tr("Every move loses"), proved=True)
        if not mine and theirs > _SOON:
            return None
        # With no proof either way, a move that outlasts this one is the better.
        better = yield from self._best(game, (yield from self._ranked(game)), mine or theirs + 3)
        if better == NO_MOVE:
            return None
        cost = WHOLE_GAME if mine else WHOLE_GAME // 2
        return Verdict(tr("Lets them win in %d") % (theirs // 2 + 1), better, cost, mine > 0)

    def reply(self, game: EasyPass) -> Generator[None, None, tuple[int, int]]:
        """The quickest win or a long defence, and the outcome."""
        plies = yield from self._outcome(game)
        if not plies:
            return NO_MOVE, 0
        moves = yield from self._ranked(game)
        move = yield from self._best(game, moves, plies)
        return moves[0] if move == NO_MOVE and plies % 2 == 0 else move, plies

    def race(self, game: EasyPass, goal: int, ms: int) -> Generator[int, None, int]:
        """Who wins, with REDS_TO_WIN as the `goal`, or else who scores the NEXT_RED.

        Each slice yields its milliseconds. What earlier races have proved is kept, and others may use the
        solver between two slices.
        """
        solver, me, plies = self.solver, object(), PAUSED
        if goal == NEXT_RED:
            game = game.copy()
            game.score[:] = [0, 0]
        layout = bytes(game.gaps) + bytes((game.own_lane,))
        while plies == PAUSED and ms > 0:
            if self._user is not me:
                for _ in solver.roads.survey(game):
                    yield 3
                solver.pose(goal, keep=layout == self._layout, long=True)
                self._user, self._layout, self._turns = me, layout, self._turns + 1
                if solver.load(game) > _REACH:
                    return 0
                ms -= 4
                yield 4
            else:
                plies, work, _ = solver.run(_SLICE_MS * self._pace)
                ms -= work // self._pace
                yield work // self._pace
        return max(plies, 0)

    def after(self, game: EasyPass, move: int, goal: int, ms: int) -> Generator[int, None, int]:
        """The rival's outcome of a `race`, after this move."""
        position = game.after(move)
        if position.winner or (goal == NEXT_RED and position.score != game.score):
            return 2
        return (yield from self.race(position, goal, ms))

    def winning_move(
        self, game: EasyPass, goal: int, ms: int, losing: int = NO_MOVE
    ) -> Generator[int, None, int | None]:
        """One that wins a `race`: NO_MOVE if all lose, and None if a move cannot be settled in this time."""
        mine = yield from self.race(game, goal, _GLANCE_MS)
        if mine and mine % 2 == 0:
            return NO_MOVE
        moves = [move for move in game.legal_moves() if not repeats_a_queue(game, source_of(move))]
        yield _SLICE_MS
        for move in sorted(moves, key=lambda move: (-spaces_of(move), move)):
            theirs = 1 if move == losing else (yield from self.after(game, move, goal, ms))
            if theirs % 2 == 0:
                return move if theirs else None
        return NO_MOVE

    def lend(self) -> Solver:
        """Give the solver to other work. Any `race` that is under way then sets its position up again."""
        self._user, self._layout, self._turns = None, b"", self._turns + 1
        return self.solver

    def undisturbed(self, begin: Callable[[], Generator[None, None, Any]]) -> Generator[None, None, Any]:
        """Do work that may be put aside for another search. It then begins again, as its place is lost."""
        work = begin()
        try:
            while True:
                next(work)
                turns = self._turns
                yield
                work = work if turns == self._turns else begin()
        except StopIteration as stop:
            return stop.value

    def _outcome(self, game: EasyPass) -> Generator[None, None, int]:
        """Count the plies one by one for a while, which finds a short ending's true length; then solve."""
        yield from self.lend().roads.survey(game)
        self._ms = _COUNTING_MS
        for horizon in range(_COUNTED):
            yield from self._pose(horizon)
            plies = yield from self._solve(game)
            if not plies:
                break
            if plies % 2 != horizon % 2:
                return horizon + 1
        self._ms = _SOLVING_MS
        yield from self._pose(NO_HORIZON)
        return (yield from self._solve(game))

    def _best(self, game: EasyPass, moves: list[int], plies: int) -> Generator[None, None, int]:
        """Given the outcome, the first of `moves` that wins in time or holds out longest, or else NO_MOVE."""
        if plies % 2:
            horizon = plies - 2 if plies <= _COUNTED else NO_HORIZON
        elif plies <= _COUNTED:
            horizon = plies - 4
        else:
            return NO_MOVE
        self._ms = 3 * _SOLVING_MS
        yield from self._pose(max(horizon, 0))
        for move in moves:
            position = game.after(move)
            if position.winner:
                return move
            if horizon >= 0:
                answer = yield from self._solve(position)
                if answer and answer % 2 == 0:
                    return move
        return NO_MOVE

    def _pose(self, horizon: int) -> Iterator[None]:
        self.solver.pose(horizon=horizon)
        self._ms -= 2
        yield

    def _solve(self, game: EasyPass) -> Generator[None, None, int]:
        self.solver.load(game)
        self._ms -= 3
        plies = PAUSED
        while plies == PAUSED and self._ms > 0:
            plies, work, _ = self.solver.run(_SLICE_MS * self._pace)
            self._ms -= work // self._pace
            yield
        return max(plies, 0)


class Counted:
    """Runs a `race`, or other work whose slices give their milliseconds."""

    def __init__(self, slices: Generator[int, None, int]) -> None:
        self._slices = slices
        self.spent = self.answer = 0

    def step(self) -> int:
        """The milliseconds that a slice took, or -1 once there is an `answer`."""
        try:
            ms = next(self._slices)
        except StopIteration as stop:
            self.answer = stop.value or self.answer
            return -1
        self.spent += ms
        return ms
