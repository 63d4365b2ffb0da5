"""GearIt's hint reasons and warnings. They state exact facts about this turn."""

from __future__ import annotations

from collections.abc import Callable, Generator
from typing import TYPE_CHECKING, Final

# It comes before `risk`, which needs it, as nested imports fill the chip's stack.
from glovebox_engine.gearit import hands  # noqa: F401
from glovebox_engine.gearit.risk import drive, leader_risk, spin_risk
from glovebox_engine.gearit.rules import GearIt
from glovebox_engine.opponent import CHAMPION, Opponent
from glovebox_engine.phrases import tr

if TYPE_CHECKING:
    from glovebox_engine.edition import Edition

_NEEDLESS: Final = 5  # percentage points more risk of a spin than the best gear has


def reason(game: GearIt, move: int, proven: int = 0) -> Generator[None, None, str]:
    car, gears = game.to_move - 1, game.legal_moves()
    if len(gears) == 1:
        return tr("The only gear allowed")
    end, rival = drive(game, car, move)[0], game.drawn + 6
    if car != game.leader:
        rival = drive(game, 1 - car, game.gear[1 - car])[0]
        if leader_risk(game) == 100:
            return tr("They spin first")
        if rival == game.length:
            return tr("Too late to matter")
        yield
    risk = spin_risk(game, move)
    yield
    if end == game.length:
        return tr("%d%% to win this turn") % (100 - risk) if risk else tr("Wins for certain")
    if end > rival:
        return tr("Passes; %d%% to spin") % risk if risk else tr("Passes with no risk")
    if risk:
        if car == game.leader and move == 6:
            return tr("Stays ahead; %d%% to spin") % risk
        return (tr("Keeps up; %d%% to spin") if end == rival else tr("Runs a %d%% spin risk")) % risk
    if move == game.safe_gear and game.owed(car):
        return tr("Gear 1 takes no points")
    if move < gears[-1] and spin_risk(game, move + 1):
        return tr("Fastest with no risk")
    return tr("No risk of a spin")


def figures(game: GearIt) -> Generator[None, None, list[str]]:
    """What a hint shows in place of a line of play: a title, then rows of two cells split by a tab."""
    rows = [tr("Risk of a spin this turn")]
    for gear in game.legal_moves():
        rows.append(tr("Gear %d") % gear + "\t%d%%" % spin_risk(game, gear))
        yield
    return rows


def warning(
    game: GearIt, move: int, read_table: Callable[[str, int, bytearray], None], edition: Edition | None = None
) -> str:
    if edition and not edition.full:
        from glovebox_engine.gearit.opponent import Racer

        return light_warning(game, move, lambda: Racer(read_table, edition.runtime))
    risk = spin_risk(game, move)
    if risk < _NEEDLESS:
        return ""
    from glovebox_engine.coach import finish  # these only now, as a hint has no use for the odds
    from glovebox_engine.gearit.odds import margin, weigh
    from glovebox_engine.gearit.opponent import Racer

    if Racer(read_table, "micropython").choose(game, CHAMPION) == move:
        return ""
    best, cost, _ = finish(weigh(game, move, read_table))
    is_fatal = risk == 100 > min([spin_risk(game, gear) for gear in game.legal_moves()])
    if not is_fatal and (cost < margin(game) or risk - spin_risk(game, best) < _NEEDLESS):
        return ""
    return tr("Gear %d is %d%% to spin") % (move, risk)


def light_warning(game: GearIt, move: int, computer: Callable[[], Opponent]) -> str:
    """The small edition has no room for the odds beside a game, so this goes by the champion's gear."""
    risk = spin_risk(game, move)
    if risk < _NEEDLESS or risk - spin_risk(game, computer().choose(game, CHAMPION)) < _NEEDLESS:
        return ""
    return tr("Gear %d is %d%% to spin") % (move, risk)
