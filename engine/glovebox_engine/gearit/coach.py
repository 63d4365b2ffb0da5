"""GearIt's coach. Which gear is better is an estimate, from `odds`."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterator

from glovebox_engine.coach import NO_MOVE, Coach, Verdict

# Each comes before the one that needs it, as nested imports fill the chip's stack.
from glovebox_engine.gearit import hands  # noqa: F401
from glovebox_engine.gearit.risk import spin_risk
from glovebox_engine.gearit.rules import GearIt
from glovebox_engine.phrases import tr

# isort: split
from glovebox_engine.gearit.faults import fault as fault
from glovebox_engine.gearit.odds import margin, weigh
from glovebox_engine.opponent import CHAMPION


class GearItCoach(Coach):
    def __init__(
        self, read_table: Callable[[str, int, bytearray], None], runtime: str, asks_champion: bool = True
    ) -> None:
        """The small edition has no room for the champion beside a coach."""
        super().__init__(read_table, runtime)
        self._asks_champion = asks_champion

    def line(self, game: GearIt, move: int) -> Iterator[int]:
        """Only the gear, since the cards to come are not known."""
        yield move

    def judge(self, game: GearIt, move: int, deep: bool = True) -> Generator[None, None, Verdict]:
        best, cost, chance = yield from weigh(game, move, self.read_table)
        is_wrong = cost >= margin(game)
        if spin_risk(game, move) == 100:  # however little is lost by it, a beginner should hear of this
            least, gear = min([(spin_risk(game, gear), -gear) for gear in game.legal_moves()])
            is_wrong |= least < 100
            best = -gear if least < 100 == spin_risk(game, best) else best
        yield
        if not is_wrong or (yield from self.is_hint(game, move, 0)):
            verdict = Verdict(
                tr("The champion's choice")
                if is_wrong
                else tr("Close to the best: gear %d") % best
                if cost
                else tr("As good as any"),
                NO_MOVE,
                cost,
            )
        else:
            verdict = Verdict((yield from fault(game, move, best)), best, cost)
        verdict.chance = chance
        return verdict

    def is_hint(self, game: GearIt, move: int, seed: int) -> Generator[None, None, bool]:
        if not self._asks_champion:
            return False
        from glovebox_engine.gearit.opponent import Racer

        yield
        champion = Racer(self.read_table, self.runtime)
        champion.begin(game, CHAMPION, seed)
        while not champion.step():
            yield
        return champion.move == move


COACH = GearItCoach
