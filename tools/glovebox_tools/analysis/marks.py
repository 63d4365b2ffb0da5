"""The box's own verdicts on a game, so that a report calls the same moves mistakes."""

from collections import deque

from glovebox_engine import catalog
from glovebox_engine.easypass.coach import EasyPassCoach
from glovebox_engine.edition import Edition, assumed
from glovebox_engine.hindsight import Hindsight
from glovebox_engine.match import Match
from glovebox_tools.analysis.solvers.compiled import speed_up
from glovebox_tools.files import read_table


def hindsight(match: Match, players: tuple[int, ...] = (1, 2), edition: Edition | None = None) -> Hindsight:
    """The coach's look back at a game, with its search still to run. By default the coach is a Pico's."""
    coach = catalog.about(match.name).coach(read_table, edition or assumed("micropython"))
    if isinstance(coach, EasyPassCoach) and coach.proofs:
        speed_up(coach.proofs.solver)
    return Hindsight(coach, match, players)


def marked(match: Match) -> Hindsight:
    found = hindsight(match)
    deque(found.search(), 0)
    return found
