"""EasyPass's coach without its search, as the small edition has it. It knows the reds that fall in turn."""

from __future__ import annotations

from collections.abc import Generator, Iterator
from typing import TYPE_CHECKING, Final

from glovebox_engine.coach import NO_MOVE, WHOLE_GAME, Coach, Verdict, sliced
from glovebox_engine.easypass.advice import lets_them_win, safe_moves
from glovebox_engine.easypass.exchanges import WON, lead, repeats_a_queue, scoring_move
from glovebox_engine.easypass.rules import TILES, EasyPass, source_of, spaces_of
from glovebox_engine.phrases import tr

if TYPE_CHECKING:
    from glovebox_engine.easypass.proofs import Proofs

_RED_COST: Final = 25


class LightCoach(Coach):
    @property
    def proofs(self) -> Proofs | None:
        """What a coach that searches can prove. This one has none."""
        return None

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
            best = (yield from ranked(game))[0]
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
            return (yield from ranked(game))[0], 0
        return scoring_move(game), 0


def ranked(game: EasyPass) -> Generator[None, None, list[int]]:
    """The moves by the lead that they leave, and then the longest first."""
    keys = []
    for move in game.legal_moves():
        if not repeats_a_queue(game, source_of(move)):
            keys.append((lead(game, move) + WON) << 11 | spaces_of(move) - 1 << 9 | move)
            yield
    return [key & 511 for key in sorted(keys, reverse=True)]
