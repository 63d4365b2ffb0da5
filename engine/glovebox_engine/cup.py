"""A series, a league or a knock-out: who plays next, the table and the winner, all from the results so far.

Entrants are numbers from 0. A fixture is two of them, Player 1 first.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Final

SERIES: Final = 0
LEAGUE: Final = 1
KNOCK_OUT: Final = 2
MOST: Final = 8  # entrants
DRAW: Final = 255  # as a result; any other is the entrant who won
_REPLAYS: Final = 2  # of a drawn game that must have a winner


class Cup:
    def __init__(self, kind: int, size: int, wins: int = 0, starter: int = 0) -> None:
        """A series is between two, until one has `wins`, and `starter` is its first Player 1."""
        self.kind, self.size, self.wins, self.starter = kind, size, wins, starter
        self.results = bytearray()

    def record(self, result: int) -> None:
        """Of the fixture that is next."""
        if self.kind == SERIES and result == DRAW:  # a series can have any number, so none is kept
            self.starter ^= 1
        else:
            self.results.append(result)

    def fixtures(self) -> list[tuple[int, int]]:
        """One for each result, and then the next, if there is one."""
        return self._replay()[0]

    def next(self) -> tuple[int, int] | None:
        fixtures = self.fixtures()
        return fixtures[-1] if len(fixtures) > len(self.results) else None

    def champion(self) -> int:
        """-1 until there is one."""
        standing = self._replay()[1]
        return standing[0] if len(standing) == 1 else -1

    def standing(self) -> list[int]:
        """Those who can still win. In a league that is everyone, until its play-off."""
        return self._replay()[1]

    def length(self) -> int:
        """The games in a league or a knock-out, without any replay or play-off."""
        return self.size * (self.size - 1) // 2 if self.kind == LEAGUE else self.size - 1

    def played(self, entrant: int) -> int:
        return sum([entrant in fixture for fixture, _ in self._counted()])

    def points(self, entrant: int, among: list[int] | None = None) -> int:
        """Two for a win and one for a draw, in games against anyone, or only `among` these."""
        return sum(
            [
                1 if result == DRAW else 2 * (result == entrant)
                for (one, two), result in self._counted()
                if entrant in (one, two) and (not among or one in among and two in among)
            ]
        )

    def table(self) -> list[int]:
        """The entrants, best first. A tie on points goes to the games between those who are level."""
        standing = self.standing()
        ranks = [(entrant not in standing, self._rank(entrant), entrant) for entrant in range(self.size)]
        return [rank[2] for rank in sorted(ranks)]

    def _rank(self, entrant: int) -> tuple[int, int]:
        points = self.points(entrant)
        level = [other for other in range(self.size) if self.points(other) == points]
        return -points, -self.points(entrant, level)

    def _counted(self) -> Iterator[tuple[tuple[int, int], int]]:
        """A league's play-off adds no points."""
        return zip(self._rounds() if self.kind == LEAGUE else self.fixtures(), self.results)

    def _replay(self) -> tuple[list[tuple[int, int]], list[int]]:
        """The fixtures, and those who are still standing."""
        results, everyone = self.results, list(range(self.size))
        if self.kind == SERIES:
            won = [entrant for entrant in everyone if sum([each == entrant for each in results]) >= self.wins]
            starters = [self.starter + at & 1 for at in range(len(results) + (not won))]
            return [(starter, 1 - starter) for starter in starters], won or everyone
        if self.kind == KNOCK_OUT:
            return self._knock_out([], everyone)
        fixtures = self._rounds()
        if len(results) < len(fixtures):
            return fixtures[: len(results) + 1], everyone
        ranks = [self._rank(entrant) for entrant in everyone]
        return self._knock_out(fixtures, [entrant for entrant in everyone if ranks[entrant] == min(ranks)])

    def _rounds(self) -> list[tuple[int, int]]:
        """Everyone meets once, round by round, and is Player 1 in half their games or as near as can be."""
        odd, fixtures = self.size - 1 | 1, []
        for turn in range(odd):
            if odd < self.size:  # otherwise `turn` rests
                fixtures.append((odd, turn) if turn & 1 else (turn, odd))
            for step in range(1, odd // 2 + 1):
                one, two = (turn + step) % odd, (turn - step) % odd
                fixtures.append((one, two) if step & 1 else (two, one))
        return fixtures

    def _knock_out(
        self, fixtures: list[tuple[int, int]], queue: list[int]
    ) -> tuple[list[tuple[int, int]], list[int]]:
        """The first two play, and the winner goes to the back. So those at the back have the byes."""
        draws = 0
        while len(queue) > 1:
            fixtures.append((queue[0], queue[1]))
            if len(fixtures) > len(self.results):
                break
            result = self.results[len(fixtures) - 1]
            if result == DRAW and draws < _REPLAYS:
                queue[:2], draws = [queue[1], queue[0]], draws + 1
            else:  # a last draw goes to Player 2, who had the worse of the three starts
                queue, draws = queue[2:] + [queue[1] if result == DRAW else result], 0
        return fixtures, queue
