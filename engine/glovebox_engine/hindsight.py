"""Looks back over a game with a coach: the few moves that decided it, and how much was luck."""

from __future__ import annotations

from collections.abc import Collection, Generator, Iterator
from typing import TYPE_CHECKING, Final

from glovebox_engine.coach import NO_MOVE
from glovebox_engine.opponent import thinking_seed
from glovebox_engine.phrases import tr

if TYPE_CHECKING:
    from glovebox_engine.coach import Coach, Verdict
    from glovebox_engine.match import Match

MOST: Final = 4
_PATIENCE: Final = 2  # searches in a row that prove nothing; earlier positions are only harder
_EVEN_LUCK: Final = 10
_FIRST_LESSON_MS: Final = 6500  # of the coach's work; drawing and loading bring it to under ten seconds
_MOVE_MS: Final = 20  # to go back to a move and judge it with no long search
_LONGEST_MS: Final = 55_000


class Hindsight:
    """`search` fills it in. `players` are those whose moves are judged; luck needs both."""

    def __init__(self, coach: Coach, match: Match, players: tuple[int, ...] = (1, 2)) -> None:
        self.mistakes: list[tuple[int, Verdict]] = []  # each with its index in the moves, the earliest first
        self.reasons: dict[int, str] = {}  # for every mistake, by the same index
        self.luck: int | None = None  # the percentage points that the cards added to Player 1's chance
        self.percent = 0  # of the search that is done
        self.percent_ready = 0  # of the search that should come before the first lesson
        self.lost = ""  # from which move the game is known to have been lost, in a sentence
        self.hinted: Collection[int] = ()  # each hint as its index << 9 | its move. None is a mistake
        self.may_be_hinted = False  # hints were given that are not listed, so the coach must check for them
        self.coach, self.match, self.players = coach, match, players
        self._choices = [0, 0]  # by player: moves made where there was a choice
        self._work = self._judge_all()
        self._asking: Iterator[None] | None = None
        self._was_hinted = False

    def search(self) -> Iterator[bool]:
        """Go on from where it last stopped, in slices. Yields True when there is progress to show."""
        while self.percent < 100:
            before = self.percent // 5, self.percent_ready // 10
            next(self._asking or self._work)
            yield (self.percent // 5, self.percent_ready // 10) != before

    def accuse(self, at: int, verdict: Verdict) -> Generator[None, None, bool]:
        """Note a mistake, in place of any other word on that move. False if it was the box's own advice."""
        match = self.match
        if at << 9 | match.moves[at] in self.hinted:
            return False
        if self.may_be_hinted:
            # A think begun from so deep in generators would fill a chip's stack. So `search` runs it, and
            # resumes here once it has ended.
            self._asking = self._ask_if_hinted(at)
            yield
            if self._was_hinted:
                return False
        self.clear(at)
        self.reasons[at] = verdict.reason
        self._note(at, verdict)
        return True

    def _ask_if_hinted(self, at: int) -> Iterator[None]:
        match = self.match
        seed = thinking_seed(match.seed, at)
        self._was_hinted = yield from self.coach.is_hint(match.position(at), match.moves[at], seed)
        self._asking = None
        yield

    def clear(self, at: int) -> None:
        self.reasons.pop(at, "")
        self.mistakes[:] = [mistake for mistake in self.mistakes if mistake[0] != at]

    def number(self, at: int) -> int:
        """The number of the move at this index, counting only the players' moves."""
        return at + 1 - self.match.draws(at)

    @property
    def favoured(self) -> int:
        """The player whom the cards clearly favoured, or 0."""
        luck = self.luck or 0
        return 1 if luck >= _EVEN_LUCK else 2 if luck <= -_EVEN_LUCK else 0

    def remarks(self, names: tuple[str, str] = ("P1", "P2"), you: int = 0) -> list[str]:
        """For a game of chance: how many of each player's choices were good, and who had the luck."""
        if self.luck is None:
            return []
        good = self._choices[:]
        for at in self.reasons:
            good[self.match.movers[at] - 1] -= 1
        called = [tr("you") if at + 1 == you else name for at, name in enumerate(names)]
        one, two = [
            "%s %d/%d" % (name, kept, made) if made < 100 else "%s %d%%" % (name, 100 * kept // made)
            for name, kept, made in zip(called, good, self._choices)
        ]
        luck = tr("The cards were even")
        if self.favoured:
            luck = (
                tr("The cards favoured you")
                if self.favoured == you
                else tr("The cards favoured %s") % names[self.favoured - 1]
            )
        return [tr("Skill: %s, %s") % (one, two), luck]

    def _judge_all(self) -> Iterator[None]:
        """From the last move to the first."""
        match, unproved, given_up = self.match, 0, 0
        count, start, later = len(match.moves), -1, self.coach.searches_back
        for at in range(count - 1, -1, -1):
            self.percent = self.percent_ready = (4 if later else 99) * (count - 1 - at) // count
            mover = match.movers[at]
            if mover not in self.players:
                continue
            game = match.position(at)
            yield
            verdict = yield from self.coach.judge(game, match.moves[at], not later and unproved < _PATIENCE)
            unproved = 0 if verdict.proved and unproved < _PATIENCE else unproved + 1
            if verdict.chance >= 0:
                start = verdict.chance if mover == 1 else 100 - verdict.chance
                given_up += verdict.cost if mover == 1 else -verdict.cost
            self._choices[mover - 1] += len(game.legal_moves()) > 1
            if verdict.better != NO_MOVE and not (verdict.sacrifice and mover == match.game.winner):
                yield from self.accuse(at, verdict)
        if start >= 0 and match.game.winner and not match.resigned and len(self.players) == 2:
            # Whatever the moves do not account for, between the first chance and the result, was the cards.
            self.luck = (100 if match.game.winner == 1 else 0) - start + given_up
        for spent in self.coach.search_back(self):
            spent_in_all = spent + _MOVE_MS * count * len(self.players) // 2
            self.percent = min(99, 4 + 96 * spent // _LONGEST_MS)
            self.percent_ready = min(100, 4 + 96 * spent_in_all // _FIRST_LESSON_MS)
            yield
        self.percent = self.percent_ready = 100
        yield

    def _note(self, at: int, verdict: Verdict) -> None:
        """Keep the costliest mistakes; of equal ones the later, and always the loser's worst."""
        kept, movers = self.mistakes, self.match.movers
        if (
            verdict.chance < 0
            and not verdict.goal
            and any(later.better == verdict.better and movers[index] == movers[at] for index, later in kept)
        ):
            return  # one good move, overlooked again and again, is one lesson
        kept.insert(len([index for index, _ in kept if index < at]), (at, verdict))
        if len(kept) > MOST:
            losers = [found for found in kept if movers[found[0]] != self.match.game.winner]
            worst = max(losers, key=_weight) if losers else None
            kept.remove(min([found for found in kept if found is not worst], key=_weight))


def _weight(mistake: tuple[int, Verdict]) -> tuple[int, int]:
    return mistake[1].cost, mistake[0]
