"""Looks back over an EasyPass game with the champion's eyes."""

from itertools import groupby

from glovebox_engine.coach import Coach, finish
from glovebox_engine.easypass.exchanges import scoring_move
from glovebox_engine.easypass.rules import TILES, EasyPass
from glovebox_engine.match import Match
from glovebox_tools.analysis.marks import marked
from glovebox_tools.analysis.review import (
    Progress,
    Review,
    Step,
    TurningPoint,
    for_player,
    percent,
    positions,
    since_behind,
)
from glovebox_tools.analysis.solvers import prover
from glovebox_tools.analysis.solvers.estimate import estimate

_NOTABLE_COST = 0.1
_MOST = 6
_METHOD = (
    "The chances are estimates, from the lead in reds that the champion expects. "
    "Only 0% and 100% are proved, by a search to the end of the game."
)


def review(match: Match, progress: Progress) -> Review[EasyPass]:
    games = positions(EasyPass, match)
    steps = []
    before, best, _ = estimate(games[0])
    for at, move in enumerate(progress(match.moves, len(match.moves))):
        game, then = games[at], games[at + 1]
        after, reply, proved = estimate(then)
        step = Step(at + 1, at + 1, game.to_move, [move], game, before, after, proved)
        if game.tiles == TILES and move != best and _cost(step, before) >= _NOTABLE_COST:
            _compare(step, best)
        if then.score != game.score:
            step.event = "Player {} scored a red: {} to {}.".format(game.to_move, *then.score)
        steps.append(step)
        before, best = after, reply
    found = marked(match)
    coach = found.coach
    for at, verdict in found.mistakes:
        if verdict.proved:  # the coach searches further than the champion does
            _throws(steps, at, verdict.better)
    worst = sorted(_runs(steps), key=lambda run: (-run[0].cost, -run[0].number))
    points = [_choice(coach, run[0], len(run) - 1) for run in worst[:_MOST]]
    winner, decider = games[-1].winner, None
    if winner:
        decider = _decided(coach, steps, winner)
        throws = [step for step in since_behind(steps, winner) if step.mover != winner and step.cost]
        extra = {decider.step.number: decider}
        if throws and decider.kind != "choice":
            decider = _choice(coach, max(throws, key=lambda step: step.cost), 0)
            extra[decider.step.number] = decider
        points = [point for point in points if point.step.number not in extra] + list(extra.values())
    report = Review(games[-1], False, _METHOD, "move", steps, points, decider)
    report.mark(found.reasons)
    return report


def _throws(steps: list[Step[EasyPass]], at: int, better: int) -> None:
    """Record that this step turned a proved win into a proved loss, and make its neighbours agree."""
    step = steps[at]
    step.before, step.after, step.exact = for_player(step.mover, 1), for_player(step.mover, 0), True
    step.better, step.cost, step.chances = better, 1, {better: 1}
    steps[at - 1].after, steps[at - 1].exact = step.before, True
    for later in steps[at + 1 : at + 2]:
        later.before = step.after


def _cost(step: Step[EasyPass], instead: float) -> float:
    return for_player(step.mover, instead) - for_player(step.mover, step.after)


def _compare(step: Step[EasyPass], best: int) -> None:
    """An estimate can fall just because the search now sees further, so estimate after `best` too."""
    instead = step.before if step.before in (0, 1) else estimate(prover.after(step.position, best))[0]
    if _cost(step, instead) >= _NOTABLE_COST:
        step.better, step.cost = best, _cost(step, instead)
        step.chances = {best: for_player(step.mover, instead)}


def _runs(steps: list[Step[EasyPass]]) -> list[list[Step[EasyPass]]]:
    """The mistakes, grouped where the players overlook one good move again and again."""
    return [list(run) for better, run in groupby(steps, lambda step: step.better) if better is not None]


def _outlook(chance: float) -> str:
    return {0.0: "a proved loss", 1.0: "a proved win"}.get(chance, "a chance of " + percent(chance, False))


def _choice(coach: Coach, step: Step[EasyPass], repeats: int) -> TurningPoint[EasyPass]:
    assert step.better is not None
    game, better = step.position, step.name(step.better)
    text = (
        f"{step.played} left Player {step.mover} {_outlook(for_player(step.mover, step.after))}; "
        f"{better} would have kept {_outlook(step.chances[step.better])}."
    )
    played, other = prover.after(game, step.moves[0]), prover.after(game, step.better)
    if other.score != played.score == game.score:
        text += " It scores a red."
    elif scoring_move(played) >= 0 and scoring_move(other) < 0:
        text += f" The move played left a red within Player {3 - step.mover}'s reach."
    elif (reason := finish(coach.judge(game, step.better)).reason).startswith("Wins"):
        text += f" It {reason.lower()}."
    if repeats:
        text += f" {better} was overlooked {'once' if repeats == 1 else f'{repeats} times'} more in a row."
    headline = f"Player {step.mover} moved {step.told(step.moves[0])}; {step.told(step.better)} was better"
    return TurningPoint(step, "choice", headline, text).punished_by(coach)


def _decided(coach: Coach, steps: list[Step[EasyPass]], winner: int) -> TurningPoint[EasyPass]:
    """The move since which the winner's win has been proved."""
    step = [step for step in steps if for_player(winner, step.before) < 1][-1]
    if step.better is not None:
        point = _choice(coach, step, 0)
        point.text += f" Player {winner} never let the win go."
        return point
    text = f"Once Player {step.mover} had moved {step.told(step.moves[0])}, "
    text += f"Player {winner} had a proved win and kept it."
    return TurningPoint(step, "decided", f"The game was Player {winner}'s from here", text)
