"""EasyPass's coach. It knows the reds that would be taken in turn, and the endings that it can solve."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterator
from typing import TYPE_CHECKING, Final

from glovebox_engine import catalog
from glovebox_engine.coach import NO_MOVE, WHOLE_GAME, Coach, Verdict, sliced
from glovebox_engine.easypass.advice import lets_them_win, safe_moves
from glovebox_engine.easypass.exchanges import WON, lead, repeats_a_queue, scoring_move
from glovebox_engine.easypass.rules import TILES, EasyPass, source_of, spaces_of
from glovebox_engine.edition import Edition, assumed
from glovebox_engine.opponent import CHAMPION
from glovebox_engine.phrases import tr

if TYPE_CHECKING:
    from glovebox_engine.coach import Findings
    from glovebox_engine.easypass.proofs import Proofs

_RED_COST: Final = 25
_RETRY_MS: Final = 5000
_LINE_MS: Final = 1500
_SEARCH_PARTS = ("kernel", "roads", "solver", "proofs", "backward")  # a slice of work each


class EasyPassCoach(Coach):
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
        self._proofs = self._proofs or Proofs(solver, PACES[self.runtime], _ranked)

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
            moves = [found] if found != NO_MOVE else (yield from sliced(_ranked(game), NO_MOVE))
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

    def line(self, game: EasyPass, move: int) -> Iterator[int]:
        """To the end of the game if that is proved, and otherwise for as long as reds must fall."""
        plies = -1
        while move != NO_MOVE:
            yield move
            game = game.after(move)
            if game.winner or game.tiles < TILES:
                return
            move, plies = yield from sliced(self._reply(game, plies), NO_MOVE)

    def judge(self, game: EasyPass, move: int, deep: bool = True) -> Generator[None, None, Verdict]:
        if game.tiles < TILES:
            return Verdict(tr("Too early to matter"))
        position = game.after(move)
        if position.winner:
            return Verdict(tr("Wins the game"), proved=True)
        proved = None
        if deep and self.proofs:
            proved = yield from self.proofs.judge(game, position)
            if proved and (proved.better != NO_MOVE or proved.reason != tr("Every move loses")):
                return proved
        if scoring_move(game) >= 0 or scoring_move(position) >= 0:
            best = (yield from _ranked(game))[0]
            left, most = lead(game, move), lead(game, best)
            if left < most:
                cost = min(WHOLE_GAME - 1, _RED_COST * (most - left))
                if most == WON and game.after(best).winner:
                    return Verdict(tr("Misses a win at once"), best, cost)
                if lets_them_win(position):
                    return Verdict(tr("Lets them win"), best, cost)
                offered = scoring_move(position) >= 0
                verdict = Verdict(
                    tr("Gives away a red") if offered else tr("Leaves a red untaken"), best, cost
                )
                verdict.sacrifice = not proved
                return verdict
        return proved or Verdict(
            tr("Scores a red") if position.score != game.score else tr("No flaw that I can see")
        )

    def _reply(self, game: EasyPass, before: int) -> Generator[None, None, tuple[int, int]]:
        """The line's next move and this position's outcome. `before` is the last one's, or -1 at first."""
        if before and self.proofs:
            found = yield from self.proofs.reply(game)
            if found[1]:
                return found
        if before < 0 and not (yield from safe_moves(game)):
            return (yield from _ranked(game))[0], 0
        return scoring_move(game), 0


def _ranked(game: EasyPass) -> Generator[None, None, list[int]]:
    """The moves by the lead that they leave, and then the longest first."""
    keys = []
    for move in game.legal_moves():
        if not repeats_a_queue(game, source_of(move)):
            keys.append((lead(game, move) + WON) << 11 | spaces_of(move) - 1 << 9 | move)
            yield
    return [key & 511 for key in sorted(keys, reverse=True)]


COACH = EasyPassCoach
