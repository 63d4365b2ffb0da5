"""Looks back over a game with a coach: the few moves that decided it, and how much was luck."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Final

from glovebox_engine.coach import NO_MOVE

if TYPE_CHECKING:
    from glovebox_engine.coach import Coach, Verdict
    from glovebox_engine.match import Match

MOST: Final = 4
_PATIENCE: Final = 2  # searches in a row that prove nothing; earlier positions are only harder
_EVEN_LUCK: Final = 10


class Hindsight:
    """`search` fills it in. `players` are those whose moves are judged; luck needs both."""

    def __init__(self, coach: Coach, match: Match, players: tuple[int, ...] = (1, 2)) -> None:
        self.mistakes: list[tuple[int, Verdict]] = []  # each with its index in the moves, the earliest first
        self.reasons: dict[int, str] = {}  # for every mistake, by the same index
        self.luck: int | None = None  # the percentage points that the cards added to Player 1's chance
        self.percent = 0  # of the search that is done
        self.coach, self.match, self._players = coach, match, players
        self._choices = [0, 0]  # by player: moves made where there was a choice
        self._work = self._judge_all()

    def search(self) -> Iterator[bool]:
        """Go on from where it last stopped, in slices. Yields True when there is progress to show."""
        while self.percent < 100:
            before = self.percent
            next(self._work)
            yield self.percent // 5 > before // 5

    def number(self, at: int) -> int:
        """The number of the move at this index, counting only the players' moves."""
        return at + 1 - self.match.draws(at)

    @property
    def favoured(self) -> int:
        """The player whom the cards clearly favoured, or 0."""
        luck = self.luck or 0
        return 1 if luck >= _EVEN_LUCK else 2 if luck <= -_EVEN_LUCK else 0

    def remarks(self, names: tuple[str, str] = ("P1", "P2")) -> list[str]:
        """For a game of chance: how many of each player's choices were good, and who had the luck."""
        if self.luck is None:
            return []
        good = self._choices[:]
        for at in self.reasons:
            good[self.match.movers[at] - 1] -= 1
        shares = [
            "%s %d/%d" % (name, kept, made) if made < 100 else "%s %d%%" % (name, 100 * kept // made)
            for name, kept, made in zip(names, good, self._choices)
        ]
        luck = "The cards favoured " + names[self.favoured - 1] if self.favoured else "The cards were even"
        return ["Skill: " + ", ".join(shares), luck]

    def _judge_all(self) -> Iterator[None]:
        """From the last move to the first."""
        match, unproved, given_up = self.match, 0, 0
        count, start = len(match.moves), -1
        for at in range(count - 1, -1, -1):
            self.percent = 99 - 99 * (at + 1) // count
            mover = match.movers[at]
            if mover not in self._players:
                continue
            game = match.position(at)
            yield
            verdict = yield from self.coach.judge(game, match.moves[at], unproved < _PATIENCE)
            unproved = 0 if verdict.proved and unproved < _PATIENCE else unproved + 1
            if verdict.chance >= 0:
                start = verdict.chance if mover == 1 else 100 - verdict.chance
                given_up += verdict.cost if mover == 1 else -verdict.cost
            self._choices[mover - 1] += len(game.legal_moves()) > 1
            if verdict.better != NO_MOVE and not (verdict.sacrifice and mover == match.game.winner):
                self.reasons[at] = verdict.reason
                self._note(at, verdict)
        if start >= 0 and match.game.winner and not match.resigned and len(self._players) == 2:
            # Whatever the moves do not account for, between the first chance and the result, was the cards.
            self.luck = (100 if match.game.winner == 1 else 0) - start + given_up
        self.percent = 100
        yield

    def _note(self, at: int, verdict: Verdict) -> None:
        """Keep the costliest mistakes; of equal ones the later, and always the loser's worst."""
        kept, movers = self.mistakes, self.match.movers
        if verdict.chance < 0 and any(
            later.better == verdict.better and movers[index] == movers[at] for index, later in kept
        ):
            return  # one good move, overlooked again and again, is one lesson
        kept.insert(0, (at, verdict))
        if len(kept) > MOST:
            losers = [found for found in kept if movers[found[0]] != self.match.game.winner]
            worst = max(losers, key=_weight) if losers else None
            kept.remove(min([found for found in kept if found is not worst], key=_weight))


def _weight(mistake: tuple[int, Verdict]) -> tuple[int, int]:
    return mistake[1].cost, mistake[0]
