"""Looks back over a race, telling what the gears did from what the cards did."""

from itertools import pairwise

import numpy as np

from glovebox_engine.coach import finish as work_out
from glovebox_engine.game import DECK
from glovebox_engine.gearit import odds
from glovebox_engine.gearit.faults import fault
from glovebox_engine.gearit.odds import margin
from glovebox_engine.gearit.opponent import rule_set
from glovebox_engine.gearit.risk import spin_risk
from glovebox_engine.gearit.rules import LAP, LIMIT, GearIt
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
from glovebox_tools.analysis.solvers.races import Races, finish
from glovebox_tools.analysis.solvers.solver import gear_chances, is_solved, solve
from glovebox_tools.analysis.solvers.trees import Table
from glovebox_tools.files import read_table

Chances = dict[int, float]  # the mover's, by gear
Weighed = tuple[Chances, float]  # with the least difference between two gears that counts

_SLIGHT = 0.001  # a gear within this of the best is as good
_NOTABLE_COST = 0.02
_NOTABLE_LUCK = 0.1
_MOST_OF_A_KIND = 3
_PLAY_OUT_CARDS = 12_000_000  # shared by the last lap's decisions, so that slow races take no longer


def review(match: Match, progress: Progress) -> Review[GearIt]:
    games = positions(GearIt, match)
    due = {at: game for at, game in enumerate(games) if game.to_move in (1, 2)}
    exact = is_solved(games[0])
    weighed, method = (_solve if exact else _estimate)(list(due.values()), progress)
    steps = _steps(match, games, dict(zip(due, weighed, strict=True)), exact)
    report = Review(games[-1], exact, method, "turn", steps, *_turning_points(steps, games[-1]))
    report.mark(marked(match).reasons)
    return report


def exact_chances(games: list[GearIt], progress: Progress = lambda items, total: items) -> list[Chances]:
    """For positions under one set of solved rules."""
    found: list[Chances] = [{} for _ in games]
    for to_go, chances in enumerate(progress(solve(games[0]), games[0].length), 1):
        for at, game in enumerate(games):
            if game.length - game.drawn == to_go:
                found[at] = gear_chances(game, chances)
    return found


def _solve(games: list[GearIt], progress: Progress) -> tuple[list[Weighed], str]:
    method = "The chances are exact, for perfect play by both from each position on."
    return [(chances, _SLIGHT) for chances in exact_chances(games, progress)], method


def _estimate(games: list[GearIt], progress: Progress) -> tuple[list[Weighed], str]:
    """Playing out several laps is slow and shows little but noise, so the box's coach weighs those."""
    length = games[0].length
    last_lap = sum(length - game.drawn <= LAP for game in games)
    count = min(10_000, max(400, round(_PLAY_OUT_CARDS // (max(1, last_lap) * length), -2)))
    found = []
    for game in progress(games, len(games)):
        if length - game.drawn <= LAP:
            found.append((_play_out(game, count), 1.5 / count**0.5))  # some three standard errors
        else:
            chances = work_out(odds.chances(game, read_table))
            found.append(({gear: chance / odds.SURE for gear, chance in chances.items()}, margin(game) / 100))
    ways = [f"two champions finished the race {count:,} times after each gear"] * bool(last_lap)
    ways += ["before the last lap, they are the odds that the box's coach gives"] * (last_lap < len(games))
    return found, f"The chances are estimates, because 'overtake distance' is not solved: {'; '.join(ways)}."


def _play_out(game: GearIt, count: int) -> Chances:
    """Every gear meets the same shuffles, so that their differences are steadier than their values."""
    random = np.random.default_rng(game.drawn)
    gears = game.legal_moves()
    races = Races.like(game, count, random)[np.tile(np.arange(count), len(gears))]
    winners = finish(races, Table.shipped().policy(rule_set(game), random), np.repeat(gears, count))
    return dict(zip(gears, (winners == races.mover).reshape(-1, count).mean(axis=1).tolist(), strict=True))


def _steps(match: Match, games: list[GearIt], weighed: dict[int, Weighed], exact: bool) -> list[Step[GearIt]]:
    steps: list[Step[GearIt]] = []
    starts = [at for at in range(len(match.moves)) if at in weighed or at - 1 in weighed]
    turn = 0
    for at, end in pairwise([*starts, len(match.moves)]):
        game, then, moves = games[at], games[end], list(match.moves[at:end])
        if at in weighed:
            turn += game.to_move == game.leader + 1
            chances, least = weighed[at]
            best = max(chances, key=chances.__getitem__)
            before, after = (for_player(game.to_move, chances[gear]) for gear in (best, moves[0]))
            step = Step(at + 1, turn, game.to_move, moves, game, before, after, exact, chances=chances)
            if abs(before - after) > least:
                step.better, step.cost = best, abs(before - after)
        elif then.winner:
            won = float(then.winner == 1)
            step = Step(at + 1, turn, DECK, moves, game, steps[-1].after, won, exact)
        elif end in weighed:
            after = for_player(then.to_move, max(weighed[end][0].values()))
            step = Step(at + 1, turn, DECK, moves, game, steps[-1].after, after, exact)
        else:
            break  # the record stops in the middle of a row
        step.event = _event(game, then)
        steps.append(step)
    return steps


def _event(game: GearIt, then: GearIt) -> str:
    for car in (0, 1):
        if then.winner and then.line[car] > LIMIT:
            return f"Player {car + 1} spun, with the line on {then.line[car]}."
    if then.winner:
        return f"Player {then.winner} took the flag."
    return f"Player {then.leader + 1} overtook." if then.leader != game.leader else ""


def _turning_points(
    steps: list[Step[GearIt]], end: GearIt
) -> tuple[list[TurningPoint[GearIt]], TurningPoint[GearIt] | None]:
    """The worst gears and the luckiest rows, and the one that decided the race."""
    mistakes = sorted((step for step in steps if step.better), key=lambda step: -step.cost)
    deals = sorted((step for step in steps if step.mover == DECK), key=lambda step: -abs(step.gain(1)))
    chosen = [step for step in mistakes[:_MOST_OF_A_KIND] if step.cost >= _NOTABLE_COST]
    chosen += [step for step in deals[:_MOST_OF_A_KIND] if abs(step.gain(1)) >= _NOTABLE_LUCK]
    fatal = deciding = None
    if end.winner:
        loser = 3 - end.winner
        swings = [step for step in since_behind(steps, end.winner) if step.better or step.mover == DECK]
        deciding = max(swings or deals, key=lambda step: step.gain(end.winner))
        chosen += [step for step in mistakes if step.mover == loser][:1] + [deciding]
        if end.line[loser - 1] > LIMIT:
            fatal = [step for step in steps if step.mover == loser][-1]
            chosen += [fatal] * bool(fatal.better)
            deciding = fatal if fatal.cost >= _NOTABLE_COST else deciding
    points = {
        step.number: _luck(step, end.winner > 0 and step is steps[-1])
        if step.mover == DECK
        else _choice(step)
        for step in chosen
    }
    if fatal and fatal.better:
        points[fatal.number].text += " This is the gear in which the car spun."
    elif fatal and steps[-1].mover == DECK and steps[-1].number in points:
        gear, risk = fatal.moves[0], spin_risk(fatal.position, fatal.moves[0])
        points[
            steps[-1].number
        ].text += f" Gear {gear} had a {risk}% risk of that, and no gear was clearly better."
    return list(points.values()), points[deciding.number] if deciding else None


def _choice(step: Step[GearIt]) -> TurningPoint[GearIt]:
    assert step.better
    gear, better = step.moves[0], step.better
    left, kept = (percent(step.chances[choice], step.exact) for choice in (gear, better))
    text = (
        f"Gear {gear} left Player {step.mover} a winning chance of {left}; "
        f"gear {better} would have kept {kept}."
    )
    risk, other = (spin_risk(step.position, choice) for choice in (gear, better))
    if abs(risk - other) >= 5:
        text += f" The risk of a spin was {risk}% in gear {gear} and {other}% in gear {better}."
    else:
        text += f" In short: {work_out(fault(step.position, gear, better)).lower()}."
    return TurningPoint(step, "choice", f"Player {step.mover} took gear {gear}; {better} was better", text)


def _luck(step: Step[GearIt], last: bool) -> TurningPoint[GearIt]:
    player = 1 if step.after > step.before else 2
    before, after = (percent(for_player(player, chance), step.exact) for chance in (step.before, step.after))
    text = f"{step.played} took Player {player}'s chance from {before} to {'a win' if last else after}."
    return TurningPoint(step, "luck", f"The cards favoured Player {player}", f"{text} {step.event}".strip())
