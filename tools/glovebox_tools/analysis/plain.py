"""Looks back over a game that has no analysis of its own, with its coach."""

from glovebox_engine import catalog
from glovebox_engine.coach import NO_MOVE, Verdict, finish
from glovebox_engine.edition import assumed
from glovebox_engine.game import DECK, Game
from glovebox_engine.match import Match
from glovebox_tools.analysis.review import Progress, Review, Step, TurningPoint, positions
from glovebox_tools.files import read_table

_MOST = 6
_METHOD = "This game has no winning chances. Its coach names a move that misses a win or allows one at once."


def review(match: Match, progress: Progress) -> Review[Game]:
    games = positions(Game, match)
    coach = catalog.about(match.name).coach(read_table, assumed("micropython"))
    steps, points = [], []
    for at, move in enumerate(progress(match.moves, len(match.moves))):
        step = Step(at + 1, at + 1, games[at].to_move, [move], games[at], 0.5, 0.5, False)
        steps.append(step)
        verdict: Verdict = Verdict("") if step.mover == DECK else finish(coach.judge(games[at], move))
        if verdict.better != NO_MOVE:
            step.better, step.mistake = verdict.better, verdict.reason
            headline = f"Player {step.mover} played {step.played}; {step.name(step.better)} was better"
            points.append(TurningPoint(step, "choice", headline, f"{verdict.reason}.").punished_by(coach))
    points, winner, decider = points[-_MOST:], match.game.winner, None
    if match.game.is_over and steps:
        steps[-1].event = f"Player {winner} won." if winner else "The game was drawn."
    if winner and steps:
        decider = next((point for point in points[::-1] if point.step.mover != winner), None)
        if not decider:
            text = f"No earlier move of Player {3 - winner}'s shows as a mistake."
            decider = TurningPoint(steps[-1], "decided", f"{steps[-1].played} ended the game", text)
            points.append(decider)
    return Review(match.game, False, _METHOD, "move", steps, points, decider, has_chances=False)
