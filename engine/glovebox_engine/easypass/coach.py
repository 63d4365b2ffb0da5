"""EasyPass's coach. To what the light one knows, it adds the races and endings that it can solve."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterator
from typing import TYPE_CHECKING, Final

from glovebox_engine import catalog
from glovebox_engine.coach import NO_MOVE, Verdict, sliced
from glovebox_engine.easypass.exchanges import scoring_move
from glovebox_engine.easypass.light_coach import LightCoach, ranked
from glovebox_engine.edition import Edition, assumed
from glovebox_engine.opponent import CHAMPION
from glovebox_engine.phrases import tr

if TYPE_CHECKING:
    from glovebox_engine.coach import Findings
    from glovebox_engine.easypass.proofs import Proofs
    from glovebox_engine.easypass.rules import EasyPass

_RETRY_MS: Final = 5000
_LINE_MS: Final = 1500
_SEARCH_PARTS = ("kernel", "roads", "solver", "proofs", "backward")  # a slice of work each


class EasyPassCoach(LightCoach):
    def __init__(
        self, read_table: Callable[[str, int, bytearray], None], runtime: str, edition: Edition | None = None
    ) -> None:
        super().__init__(read_table, runtime)
        self.searches_back = (edition or assumed(runtime)).full  # the small one has no room for the solver
        self._proofs: Proofs | None = None

    @property
    def proofs(self) -> Proofs | None:
        """They are made when first wanted, as that takes a while."""
        for _ in self._make_proofs():
            pass
        return self._proofs

    def search_back(self, findings: Findings) -> Iterator[int]:
        yield from sliced(self._make_proofs(), 0)
        if self._proofs:
            from glovebox_engine.easypass.backward import search

            yield from search(self._proofs, findings)

    def _make_proofs(self) -> Generator[None, None, None]:
        if self._proofs or not self.searches_back:
            return
        for part in _SEARCH_PARTS:
            catalog.load("glovebox_engine.easypass." + part)
            yield
        from glovebox_engine.easypass.proofs import BROWSER_SIZES, PACES, SIZES, Proofs
        from glovebox_engine.easypass.solver import Solver

        table, stack = BROWSER_SIZES if self.runtime == "browser" else SIZES
        solver = Solver(table, stack, False)
        yield from solver.prepare()
        self._proofs = self._proofs or Proofs(solver, PACES[self.runtime], ranked)

    def retry(self, game: EasyPass, move: int, mistake: Verdict) -> Generator[None, None, Verdict]:
        """It is asked the question that the mistake failed."""
        position = game.after(move)
        if not (mistake.goal and self.proofs) or position.winner:
            return (yield from self.judge(game, move))
        theirs = yield from sliced(self.proofs.after(game, move, mistake.goal, _RETRY_MS), None)
        return mistake if theirs % 2 else Verdict(tr("As good as the best"), proved=theirs > 0)

    def lesson_line(self, game: EasyPass, move: int, mistake: Verdict) -> Iterator[int]:
        """The race that the mistake lost is played out, for as long as its winner's moves can be found."""
        proofs, goal, score = self.proofs, mistake.goal, game.score[:]
        if not (goal and proofs):
            yield from self.line(game, move)
            return
        while True:
            yield move
            game = game.after(move)
            if game.winner or (not mistake.proved and game.score != score):
                return
            found = yield from sliced(proofs.winning_move(game, goal, _LINE_MS), NO_MOVE)
            if found is None:
                return
            moves = [found] if found != NO_MOVE else (yield from sliced(ranked(game), NO_MOVE))
            # The loser holds out for as long as it has a safe move, so that its count is seen to run out.
            move = ([each for each in moves if scoring_move(game.after(each)) < 0] + moves)[0]

    def is_hint(self, game: EasyPass, move: int, seed: int) -> Generator[None, None, bool]:
        yield from self._make_proofs()
        proofs = self._proofs
        if not proofs:
            return False
        choice: int = yield from proofs.undisturbed(lambda: self._champions_move(proofs, game, seed))
        return choice == move

    def _champions_move(self, proofs: Proofs, game: EasyPass, seed: int) -> Generator[None, None, int]:
        from glovebox_engine.easypass.opponent import PACES, Driver

        yield
        solver = proofs.lend()
        champion = Driver(
            self.read_table, self.runtime, solver if solver.sizes == PACES[self.runtime][1:] else None
        )
        champion.begin(game, CHAMPION, seed)
        while not champion.step():
            yield
        return champion.move


COACH = EasyPassCoach
