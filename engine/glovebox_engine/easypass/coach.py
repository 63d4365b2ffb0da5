"""EasyPass's coach. It knows the reds that would be taken in turn, and the endings that it can solve."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterator
from typing import TYPE_CHECKING, Final

from glovebox_engine.coach import NO_MOVE, WHOLE_GAME, Coach, Verdict
from glovebox_engine.easypass.advice import WON, lead, lets_them_win, safe_moves
from glovebox_engine.easypass.exchanges import repeats_a_queue, scoring_move
from glovebox_engine.easypass.rules import TILES, EasyPass, source_of, spaces_of
from glovebox_engine.edition import Edition, assumed

if TYPE_CHECKING:
    from glovebox_engine.easypass.proofs import Proofs

_RED_COST: Final = 25


class EasyPassCoach(Coach):
    def __init__(
        self, read_table: Callable[[str, int, bytearray], None], runtime: str, edition: Edition | None = None
    ) -> None:
        super().__init__(read_table, runtime)
        self.proofs: Proofs | None = None
        if (edition or assumed(runtime)).full:  # the small one has no room for the solver beside a coach
            from glovebox_engine.easypass.proofs import PACES, SIZES, Proofs
            from glovebox_engine.easypass.solver import Solver

            self.proofs = Proofs(Solver(*SIZES), PACES[runtime], _ranked)

    def line(self, game: EasyPass, move: int) -> Iterator[int]:
        """To the end of the game if that is proved, and otherwise for as long as reds must fall."""
        plies = -1
        while move != NO_MOVE:
            yield move
            game = game.after(move)
            if game.winner or game.tiles < TILES:
                return
            work = self._reply(game, plies)
            try:
                while True:
                    next(work)
                    yield NO_MOVE
            except StopIteration as stop:
                move, plies = stop.value

    def judge(self, game: EasyPass, move: int, deep: bool = True) -> Generator[None, None, Verdict]:
        if game.tiles < TILES:
            return Verdict("Too early to matter")
        position = game.after(move)
        if position.winner:
            return Verdict("Wins the game", proved=True)
        if deep and self.proofs:
            verdict = yield from self.proofs.judge(game, position)
            if verdict:
                return verdict
        if scoring_move(game) >= 0 or scoring_move(position) >= 0:
            best = (yield from _ranked(game))[0]
            left, most = lead(game, move), lead(game, best)
            if left < most:
                cost = min(WHOLE_GAME - 1, _RED_COST * (most - left))
                if lets_them_win(position):
                    return Verdict("Lets them win", best, cost)
                offered = scoring_move(position) >= 0
                verdict = Verdict("Gives away a red" if offered else "Leaves a red untaken", best, cost)
                verdict.sacrifice = True
                return verdict
        return Verdict("Scores a red" if position.score != game.score else "No flaw that I can see")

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
