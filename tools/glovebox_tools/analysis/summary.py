"""A review in words, and as JSON."""

import textwrap
from typing import Any

from glovebox_engine import catalog
from glovebox_engine.game import DECK
from glovebox_tools.analysis.review import Review, Step

NOTHING_TURNED = "No move or card has changed the chances much."


def headline(review: Review[Any]) -> str:
    game = review.game
    outcome = f"Player {game.winner} won" if game.winner else "not finished"
    return f"{catalog.title(game.NAME)}: {outcome}"


def options(review: Review[Any]) -> str:
    return ", ".join(f"{name} {value}" for name, value in review.game.options.items())


def totals(review: Review[Any]) -> list[tuple[str, str]]:
    """Who, and what they did to the chances, in percentage points."""
    found = []
    for player in (1, 2):
        count = len(review.mistakes(player))
        cost = f"costing {review.given_up(player) / (count or 1) * 100:.1f} points"
        made = f"{count} mistakes, {cost} on average" if count > 1 else f"1 mistake, {cost}"
        found.append((f"Player {player}", f"made {made if count else 'no mistake that shows'}"))
    if review.luck is not None:
        gift = f"were worth {abs(review.luck) * 100:.1f} points to Player {1 if review.luck > 0 else 2}"
        found.append(("The cards", gift))
    return found


def as_text(review: Review[Any]) -> str:
    lines = [f"{headline(review)} ({options(review)})", textwrap.fill(review.method, 100), ""]
    for point in review.turning_points:
        lines.append(f"{review.unit.capitalize()} {point.step.turn}: {point.headline}.")
        lines.append(textwrap.fill(point.text, 100, initial_indent="  ", subsequent_indent="  "))
    if not review.turning_points:
        lines.append(NOTHING_TURNED)
    lines += ["", "In percentage points of winning chance:"]
    return "\n".join(lines + [f"  {who} {what}." for who, what in totals(review)])


def as_json(review: Review[Any]) -> dict[str, object]:
    return {
        "game": review.game.NAME,
        "options": review.game.options,
        "winner": review.game.winner or None,
        "exact": review.exact,
        "method": review.method,
        "given_up": [round(review.given_up(player), 5) for player in (1, 2)],
        "luck": None if review.luck is None else round(review.luck, 5),
        "turning_points": [
            {"kind": point.kind, **_step(point.step), "text": point.text} for point in review.turning_points
        ],
        "steps": [_step(step) for step in review.steps],
    }


def _step(step: Step[Any]) -> dict[str, object]:
    return {
        "number": step.number,
        "turn": step.turn,
        "by": "deck" if step.mover == DECK else step.mover,
        "move": step.played,
        "better": None if step.better is None else step.name(step.better),
        "cost": round(step.cost, 5),
        "before": round(step.before, 5),
        "after": round(step.after, 5),
        "exact": step.exact,
    }
