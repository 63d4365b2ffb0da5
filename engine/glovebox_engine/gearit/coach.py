"""GearIt's coach. Which gear is better is an estimate, from `odds`."""

from __future__ import annotations

from collections.abc import Generator, Iterator

from glovebox_engine.coach import NO_MOVE, Coach, Verdict

# Each comes before the one that needs it, as nested imports fill the chip's stack.
from glovebox_engine.gearit import hands  # noqa: F401
from glovebox_engine.gearit.risk import drive, spin_risk
from glovebox_engine.gearit.rules import GearIt

# isort: split
from glovebox_engine.gearit.advice import margin
from glovebox_engine.gearit.odds import weigh


class GearItCoach(Coach):
    def line(self, game: GearIt, move: int) -> Iterator[int]:
        """Only the gear, since the cards to come are not known."""
        yield move

    def judge(self, game: GearIt, move: int, deep: bool = True) -> Generator[None, None, Verdict]:
        best, cost, chance = yield from weigh(game, move, self.read_table)
        if cost < margin(game):
            verdict = Verdict(
                "Close to the best: gear %d" % best if cost else "As good as any", NO_MOVE, cost
            )
        else:
            verdict = Verdict((yield from fault(game, move, best)), best, cost)
        verdict.chance = chance
        return verdict


def fault(game: GearIt, gear: int, best: int) -> Generator[None, None, str]:
    """The plainest way in which a gear differs from a better one."""
    car = game.to_move - 1
    risk = spin_risk(game, gear)
    yield
    if risk >= spin_risk(game, best) + 3:
        return "Gear %d is %d%% to spin" % (gear, risk)
    yield
    end, far = drive(game, car, gear)[0], drive(game, car, best)[0]
    if end < far == game.length:
        return "Stops short of the flag"
    if gear > best:
        return "Drives more than it needs"
    if car == game.leader:
        return "Too slow for the leader"
    rival = drive(game, 1 - car, game.gear[1 - car])[0]
    return "Fails to pass" if end <= rival < far else "Falls too far behind"


COACH = GearItCoach
