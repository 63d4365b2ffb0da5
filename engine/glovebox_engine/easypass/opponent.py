"""EasyPass's computer player. docs/development/easypass-opponent.md explains how it thinks."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterator
from typing import Final

from glovebox_engine.easypass.exchanges import play_on, scoring_move
from glovebox_engine.easypass.glance import Glancer
from glovebox_engine.easypass.kernel import NO_HORIZON, PAUSED
from glovebox_engine.easypass.rules import REDS_TO_WIN
from glovebox_engine.easypass.solver import Solver
from glovebox_engine.opponent import CHAMPION
from glovebox_engine.room import SMALL_STACK_WORDS, SMALL_TABLE_WORDS, STACK_WORDS, TABLE_WORDS

# By runtime: the search's work in a millisecond of a Pico's, and the words of its table and its stack.
PACES = {
    "micropython": (1700, TABLE_WORDS, STACK_WORDS),
    "circuitpython": (70, SMALL_TABLE_WORDS, SMALL_STACK_WORDS),
}
PACES["browser"] = PACES["micropython"]  # so that a level is the same on the page as on the box
# The work that the next rungs may search for, up to club. From there it grows by this percentage a rung.
_BUDGETS = (40, 300, 900, 2200, 4700, 8200)
_GROWTH = {"micropython": 61, "circuitpython": 22, "browser": 61}
_CHAMPION_MS: Final = 1300  # drawing while it thinks adds over a third
_REACH: Final = 150  # with more spaces than this left to drive, a search has next to no hope of finishing
_UNLIMITED: Final = 1 << 29
_LONGEST_COUNT: Final = 60
_LOSS_IN_TWO: Final = 2  # as a horizon after the move


class Driver(Glancer):
    def __init__(
        self, read_table: Callable[[str, int, bytearray], None], runtime: str, solver: Solver | None = None
    ) -> None:
        """A `solver` that is lent must have this runtime's sizes."""
        super().__init__(read_table, runtime)
        self.pace, table_words, stack_words = PACES[runtime]
        self.solver = solver or Solver(table_words, stack_words)

    def _search(self, rung: int, moves: list[int], sound: list[int]) -> Iterator[None]:
        game, solver = self._game, self.solver
        self._horizon = 0
        for _ in solver.roads.survey(game):
            # Not counted as work, or the choice would depend on whether an earlier think had surveyed.
            self._slice_end -= 3 * self.pace
            yield
        solver.pose()
        within_reach = solver.load(game) <= _REACH
        self._spend(4)
        if max(game.score):
            yield from self._count(moves, _LOSS_IN_TWO + 1, _UNLIMITED)
        safe = self.move
        budget = self._budget(rung)
        if REDS_TO_WIN - 1 in game.score and not self.proven:
            # A search to the end may wander off and miss a short finish.
            yield from self._count(moves, _LONGEST_COUNT, self._work + (budget - self._work) // 6)
        if within_reach and not self.proven:
            yield from self._solve(moves, sound, budget)
            if self.proven:
                yield from self._count(moves, _LONGEST_COUNT, budget)
        if self.move != safe and self.proven <= 0:
            solver.pose(horizon=_LOSS_IN_TWO, keep=True)
            if (yield from self._try(self.move, _UNLIMITED)) % 2:
                self.move = safe

    def _budget(self, rung: int) -> int:
        """The work at which the search ends, for a rung counted from the first that searches."""
        if self._level == CHAMPION:
            return _CHAMPION_MS * self.pace
        work = _BUDGETS[min(rung, len(_BUDGETS) - 1)]
        for _ in range(len(_BUDGETS), rung + 1):
            work += work * _GROWTH[self.runtime] // 100
        return self._work + work

    def _reds_in_hand(self) -> int:
        """The mover's, with one that is on offer."""
        game = self._game
        return game.score[game.to_move - 1] + (scoring_move(game) >= 0)

    def _solve(self, moves: list[int], sound: list[int], budget: int) -> Iterator[None]:
        """Play the game out three times: to the next lead, to a lead that survives a trade, and to the end.

        Whoever first gets ahead nearly always wins, and that is far quicker to find out than the result.
        """
        lead = self.score
        near = max(self._game.score + [self._reds_in_hand()]) + 1
        questions = [(near, False), (near, True)] if near < REDS_TO_WIN else []
        for goal, trades in questions + [(REDS_TO_WIN, False)]:
            self.solver.pose(goal, trades, NO_HORIZON, True)
            hardest = longest = 0
            for move in self._choice_first(moves):
                if goal < REDS_TO_WIN and move not in sound:
                    continue
                before = self._work
                plies = yield from self._try(move, budget)
                if plies <= 0:
                    # What outlasts the search is the likeliest to win, and the hardest to answer.
                    if longest and move in sound:
                        self.move, self.score = move, min(self.score, lead)
                    return
                if plies % 2 == 0:
                    self.move, self.score, longest = move, min(2, max(lead, 0) + 1), plies
                    break
                longest = max(longest, plies)
                if move in sound and self._work - before > hardest:
                    self.move, hardest = move, self._work - before
            else:
                self.score = max(-2, min(lead, 0) - 1)
        self._prove(longest + 1)

    def _count(self, moves: list[int], limit: int, budget: int) -> Iterator[None]:
        """Look one ply further each time, for the quickest win or the longest defence. Drops lost moves."""
        in_hand = self._reds_in_hand()
        for horizon in range(self._horizon, limit):
            attacking = horizon % 2 == 1
            too_soon = attacking and in_hand + (horizon + 1) // 2 < REDS_TO_WIN
            if too_soon or (self.proven and attacking != (self.proven > 0)):
                continue
            self.solver.pose(horizon=horizon, keep=True)
            self._spend(1)
            succeeded = False
            for move in self._choice_first(moves):
                plies = yield from self._try(move, budget)
                if plies <= 0:
                    if self.move not in moves:
                        self.move = move
                    return
                succeeded = plies % 2 == 0
                if succeeded:
                    self.move = move
                    break
                if not attacking:
                    moves.remove(move)
            if succeeded == attacking:
                self._prove(horizon + 2)
                return
            self._horizon = horizon + 1

    def _choice_first(self, moves: list[int]) -> list[int]:
        return [self.move] * (self.move in moves) + [move for move in moves if move != self.move]

    def _try(self, move: int, budget: int) -> Generator[None, None, int]:
        """The kernel's answer for the other side after a move: PAUSED if the budget ends first."""
        play_on(self._after, self._game, move)
        self.solver.load(self._after)
        self._spend(3)
        plies = PAUSED
        yield
        while plies == PAUSED and self._work < budget:
            plies, work, positions = self.solver.run(min(budget, self._slice_end) - self._work)
            self._work += work
            self.positions += positions
            yield
        return plies


OPPONENT = Driver
