"""Why one gear is worse than another, in words that are exact about this turn."""

from __future__ import annotations

from collections.abc import Generator
from typing import Final

from glovebox_engine.gearit.risk import drive, spin_risk
from glovebox_engine.gearit.rules import GearIt
from glovebox_engine.phrases import tr

_RISKIER: Final = 3  # percentage points


def fault(game: GearIt, gear: int, best: int) -> Generator[None, None, str]:
    """The plainest way in which a gear differs from a better one."""
    car = game.to_move - 1
    risk = spin_risk(game, gear)
    yield
    least = spin_risk(game, best)
    if risk == 100 > least:
        return tr("Gear %d is sure to spin") % gear
    if risk >= least + _RISKIER:
        return tr("Gear %d is %d%% to spin") % (gear, risk)
    yield
    end, far = drive(game, car, gear)[0], drive(game, car, best)[0]
    if end < far == game.length:
        return tr("Stops short of the flag")
    leads = car == game.leader
    rival = drive(game, 1 - car, game.gears(1 - car)[-1] if leads else game.gear[1 - car])[0]
    if gear > best:
        if best == game.safe_gear and game.owed(car):
            return tr("Takes the points due")
        return (
            tr("Takes the lead too soon")
            if not leads and far <= rival < end
            else tr("Adds risk, for no gain")
            if risk > least
            else tr("Drives more than it needs")
        )
    if not leads:
        return tr("Fails to pass") if end <= rival < far else tr("Lets the rival get away")
    if end < rival:
        return tr("Rival can finish first") if rival == game.length else tr("Lets the rival pass")
    return tr("Gives up ground")
