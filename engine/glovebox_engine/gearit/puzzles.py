"""GearIt's puzzles: one gear is clearly best by the exact solver, under the default rules.

After its grade, each has these bytes in the table: the percent chance of winning in each of the six gears,
a count of moves, and the moves of the race so far.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Final

from glovebox_engine.coach import finish

# Each comes before the one that needs it, as nested imports fill the chip's stack.
from glovebox_engine.gearit import hands, risk  # noqa: F401
from glovebox_engine.gearit.advice import reason
from glovebox_engine.gearit.faults import fault
from glovebox_engine.gearit.rules import GearIt
from glovebox_engine.phrases import tr
from glovebox_engine.puzzle import NO_WIN, WON, Problem

TABLE = "gears.bin"
COUNT: Final = 48


class Puzzle(Problem):
    game: GearIt

    def __init__(self, read_table: Callable[[str, int, bytearray], None], index: int) -> None:
        super().__init__(read_table, TABLE, index, COUNT)
        fixed = self._read(self._start, 7)
        self.chances = list(fixed[:6])
        self.game = GearIt()
        for move in self._read(self._start + 7, fixed[6]):
            self.game.apply(move)
        self._first = self.game.copy()

    def task(self) -> str:
        return tr("best gear?")

    def brief(self) -> str:
        return tr("Find the one gear that wins most often from here: %d races in 100.") % max(self.chances)

    def solution(self) -> int:
        return self.chances.index(max(self.chances)) + 1

    def attempt(self, move: int) -> int:
        return WON if move == self.solution() else NO_WIN

    def refutation(self, move: int) -> tuple[list[int], str]:
        cause = finish(fault(self.game, move, self.solution()))
        text = tr("Gear %d wins %d races in 100, where the best wins %d.")
        return [], cause + ".\n" + text % (move, self.chances[move - 1], max(self.chances))

    def moral(self) -> str:
        best = self.solution()
        second = max([gear for gear in range(1, 7) if gear != best], key=lambda gear: self.chances[gear - 1])
        text = tr("Gear %d wins %d in 100.\n%s.\n\nGear %d is next, with %d.\n%s.")
        why, why_not = finish(reason(self._first, best)), finish(fault(self._first, second, best))
        return text % (best, self.chances[best - 1], why, second, self.chances[second - 1], why_not)
