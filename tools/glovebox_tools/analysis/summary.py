"""A review in words, and as JSON."""

import textwrap
from typing import Any

from glovebox_engine import catalog
from glovebox_engine.game import DECK
from glovebox_tools.analysis.review import Review, Step, TurningPoint

_LONGEST_NAME = 40
NOTHING_TURNED = "No move shows as a turning point."


def who(review: Review[Any], player: int) -> str:
    """The steps' sentences go by number alone, so a name comes with its number."""
    name = "".join(filter(str.isprintable, review.names[player - 1]))[:_LONGEST_NAME]
    return f"{name} (Player {player})" if name else f"Player {player}"


def headline(review: Review[Any]) -> str:
    game = review.game
    outcome = (
        f"{who(review, game.winner)} won" if game.winner else "drawn" if game.is_over else "not finished"
    )
    if review.resigned:
        outcome = f"{who(review, 3 - review.resigned)} won, as {who(review, review.resigned)} resigned"
    return f"{catalog.title(game.NAME)}: {outcome}"


def options(review: Review[Any]) -> str:
    return ", ".join(f"{name} {value}" for name, value in review.game.options.items()) or "no options"


def totals(review: Review[Any]) -> list[tuple[str, str]]:
    """Who, and what they did to the chances, in percentage points."""
    found = []
    for player in (1, 2):
        count = len(review.mistakes(player))
        made = f"{count} mistake{'s' * (count > 1)}"
        lost = review.given_up(player) * 100 * review.has_chances
        in_all = f", and gave up {lost:.1f} points in all, with any smaller slips" * (lost >= 0.05)
        found.append((who(review, player), f"made {made if count else 'no mistake that shows'}{in_all}"))
    if review.luck is not None:
        gift = f"were worth {abs(review.luck) * 100:.1f} points to Player {1 if review.luck > 0 else 2}"
        found.append(("The cards", gift))
    return found


def as_text(review: Review[Any]) -> str:
    def told(point: TurningPoint[Any]) -> list[str]:
        text = textwrap.fill(point.text, 100, initial_indent="  ", subsequent_indent="  ")
        return [f"{review.unit.capitalize()} {point.step.turn}: {point.headline}.", text]

    lines = [f"{headline(review)} ({options(review)})", ""]
    others = [line for point in review.turning_points if point is not review.decider for line in told(point)]
    if review.decider:
        lines += ["What decided it:", *told(review.decider), ""]
        lines += ["The other turning points:", *others, ""] * bool(others)
    else:
        lines += [*(others or [NOTHING_TURNED]), ""]
    lines.append("In percentage points of winning chance:" if review.has_chances else "In all:")
    lines += [f"  {who} {what}." for who, what in totals(review)]
    return "\n".join([*lines, "", textwrap.fill(review.method, 100)])


def as_json(review: Review[Any]) -> dict[str, object]:
    return {
        "game": review.game.NAME,
        "options": review.game.options,
        "winner": 3 - review.resigned if review.resigned else review.game.winner or None,
        "resigned": review.resigned or None,
        "names": [name or None for name in review.names],
        "drawn": review.game.is_over and not review.game.winner,
        "exact": review.exact,
        "method": review.method,
        "decided_by": _point(review, review.decider) if review.decider else None,
        "given_up": [_chance(review, review.given_up(player)) for player in (1, 2)],
        "luck": None if review.luck is None else round(review.luck, 5),
        "turning_points": [_point(review, point) for point in review.turning_points],
        "steps": [_step(review, step) for step in review.steps],
    }


def _point(review: Review[Any], point: TurningPoint[Any]) -> dict[str, object]:
    return {"kind": point.kind, **_step(review, point.step), "text": point.text, "line": point.line}


def _step(review: Review[Any], step: Step[Any]) -> dict[str, object]:
    return {
        "number": step.number,
        "turn": step.turn,
        "by": "deck" if step.mover == DECK else step.mover,
        "move": step.played,
        "words": step.words(step.moves[0]) or None,
        "mistake": step.mistake or None,
        "better": None if step.better is None else step.name(step.better),
        "cost": _chance(review, step.cost),
        "before": _chance(review, step.before),
        "after": _chance(review, step.after),
        "exact": step.exact,
    }


def _chance(review: Review[Any], chance: float) -> float | None:
    return round(chance, 5) if review.has_chances else None
