"""Measures what the coach finds in games that a careful beginner loses to the champion."""

from collections.abc import Iterator
from typing import NamedTuple

from glovebox_engine.coach import finish
from glovebox_engine.easypass.rules import TILES, EasyPass
from glovebox_engine.easypass.solver import Solver
from glovebox_engine.edition import Edition
from glovebox_engine.match import Match
from glovebox_engine.opponent import CHAMPION
from glovebox_engine.rng import SEED_MASK, Random
from glovebox_tools.analysis.marks import hindsight
from glovebox_tools.analysis.solvers.compiled import speed_up
from glovebox_tools.lab.matches.players import Beginner, Level

_EXACT_WORK = 500_000_000  # for a position: ten times all that a Pico's coach has, with 16 times its table


class Found(NamedTuple):
    at_first: bool  # a mistake to teach, by the time that the first lesson is due
    in_the_end: bool
    thrown: int  # the index of the last move that it says threw a win away, or -1


def careful_losses(count: int, seed: int, options: dict[str, str], runtime: str) -> Iterator[Match]:
    champion, beginner, number = Level(CHAMPION, runtime), Beginner(careful=True), 0
    while count:
        match, random, you = Match("easypass", options), Random(seed, number), 1 + number % 2
        while not match.game.is_over:
            assert isinstance(match.game, EasyPass)
            player = beginner if match.game.to_move == you else champion
            match.play(player.choose(match.game, random.below(SEED_MASK)))
        number += 1
        if match.game.winner != you:
            count -= 1
            yield match


def coached(match: Match, edition: Edition) -> Found:
    found, at_first = hindsight(match, (3 - match.game.winner,), edition), None
    for _ in found.search():
        if at_first is None and found.percent_ready == 100:
            at_first = bool(found.mistakes)
    thrown = [at for at, verdict in found.mistakes if verdict.proved]
    return Found(bool(at_first), bool(found.mistakes), max(thrown, default=-1))


def last_thrown_win(match: Match) -> int | None:
    """The index of the loser's last move from a won position: -1 if there was none, None if unsettled."""
    solver = speed_up(Solver(65536, 1 << 14))
    solver.pose(long=True)
    for at in range(len(match.moves) - 1, TILES - 1, -1):
        game = match.position(at)
        assert isinstance(game, EasyPass)
        if game.to_move != match.game.winner:
            finish(each for each in solver.roads.survey(game))
            solver.load(game)
            plies = solver.run(_EXACT_WORK)[0]
            if plies <= 0 or plies % 2:
                return at if plies > 0 else None
    return -1
