"""A coach judges moves. This is the interface, and a plain one for any game; `advice` has its light part.

Long work is a generator, and each `next` is about 10 ms of a Pico's. An answer depends only on the position
and the runtime. Every text fits a line of the screen: 25 characters at most.
"""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterator
from typing import TYPE_CHECKING, Any, Final

from glovebox_engine.phrases import tr

if TYPE_CHECKING:
    from typing import Protocol

    class Findings(Protocol):
        """What `Coach.search_back` needs of a `Hindsight`."""

        match: Any  # a Match, which cannot be imported from here
        players: tuple[int, ...]
        mistakes: list[tuple[int, Verdict]]
        reasons: dict[int, str]
        lost: str

        def accuse(self, at: int, verdict: Verdict) -> Generator[None, None, bool]: ...
        def clear(self, at: int) -> None: ...
        def number(self, at: int) -> int: ...


NO_MOVE: Final = -1
WHOLE_GAME: Final = 100  # the cost of a move that turns a win into a loss


class Verdict:
    """What a coach makes of a move. It is a mistake if there is a `better` one."""

    def __init__(self, reason: str, better: int = NO_MOVE, cost: int = 0, proved: bool = False) -> None:
        self.reason = reason
        self.better = better
        self.cost = cost  # about the percentage points of winning chance that it gives up
        self.proved = proved  # whether it rests on a search to the end of the game
        self.sacrifice = False  # it gives something up, but might win further on than the coach sees
        self.chance = -1  # the mover's percent chance with the best move, where the coach has odds
        self.goal = 0  # a number of the coach's own for what the better move achieves, if a search found it
        self.detail = ""  # what the better move does, as a sentence that begins "Another move"
        self.praise = ""  # and the same, to say when it is found


class Coach:
    """Knows only wins and losses at once. A game's Description may give a wiser one.

    No method changes the game that it is given, and a player must be to move in it.
    """

    searches_back = False  # it has a `search_back`, which takes the place of `judge`'s long searches

    def __init__(self, read_table: Callable[[str, int, bytearray], None], runtime: str) -> None:
        self.read_table = read_table
        self.runtime = runtime

    def line(self, game: Any, move: int) -> Iterator[int]:
        """The move, then the play that shows its point or its punishment. NO_MOVE marks a slice of work."""
        from glovebox_engine.advice import winning_move

        yield move
        yield winning_move(game.after(move))

    def judge(self, game: Any, move: int, deep: bool = True) -> Generator[None, None, Verdict]:
        """Whether a move is as good as the best. Without `deep`, there is no long search."""
        from glovebox_engine.advice import loses, winning_move  # here, as a wiser coach has no use for them

        if game.after(move).winner == game.to_move:
            return Verdict(tr("Wins the game"), proved=True)
        winning = winning_move(game)
        yield
        if winning != NO_MOVE:
            return Verdict(tr("Misses a win at once"), winning, WHOLE_GAME // 2)
        if loses(game, move):
            for other in game.legal_moves():
                if not loses(game, other):
                    return Verdict(tr("Lets them win at once"), other, WHOLE_GAME // 2)
                yield
        return Verdict(tr("No flaw that I can see"))

    def retry(self, game: Any, move: int, mistake: Verdict) -> Generator[None, None, Verdict]:
        """The verdict on a move that is tried in place of a mistake."""
        return self.judge(game, move)

    def lesson_line(self, game: Any, move: int, mistake: Verdict) -> Iterator[int]:
        """The same as `line`, for a mistake or a move that is tried in its place."""
        return self.line(game, move)

    def is_hint(self, game: Any, move: int, seed: int) -> Generator[None, None, bool]:
        """Whether the champion would choose this move, for a coach that could otherwise fault it."""
        yield
        return False

    def search_back(self, findings: Findings) -> Iterator[int]:
        """Look through a whole game for more mistakes. Yields the milliseconds that it has spent."""
        return iter(())


def sliced(work: Generator[Any, None, Any], mark: Any) -> Generator[Any, None, Any]:
    """The same work and answer, with this mark for each slice."""
    try:
        while True:
            next(work)
            yield mark
    except StopIteration as stop:
        return stop.value


def finish(work: Generator[Any, None, Any]) -> Any:
    """Do all of a coach's work in one go, and give its answer."""
    try:
        while True:
            next(work)
    except StopIteration as stop:
        return stop.value
