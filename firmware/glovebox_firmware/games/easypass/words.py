"""What the box says about EasyPass's rules."""

from __future__ import annotations

from glovebox_engine.phrases import tr, trn


def advice(options: dict[str, str]) -> str:
    """What to know as a game begins."""
    return tr("Lay 8 tiles, then move any car. Drive three red cars off the red edge to win.")


def rules(options: dict[str, str]) -> list[str]:
    blues = int(options["blues"])
    entering = tr("Or enter a queue's front car in its own lane: the green cell is its first space.")
    if options["entry"] == "any":
        entering = tr("Or enter a queue's front car in any lane: the green cell is its first space.")
    queue = (
        trn("Each queue is %d blue car and then a red.", "Each queue is %d blue cars and then a red.", blues)
        % blues
    )
    return [
        tr(
            "All cars are shared. Drive a red car onto the red edge to score it. Three reds win. "
            "Blue cars score nothing."
        ),
        tr(
            "First, take turns to lay 8 tiles. Each makes a gap in a gray row: two to a row, and never in "
            "line with one in the next row."
        ),
        tr("Then move one car 1 to 4 spaces.") + " " + entering,
        tr(
            "Cars drive toward red, but must turn into an empty gap and cross it. They pass a gap that is "
            "taken, and the one they just left."
        ),
        tr("No car may pass another, and you cannot skip a turn.")
        + " "
        + (queue if blues else tr("Each queue is one red car.")),
        tr(
            "On the plan, blue cars are hollow and reds solid. An arrow is a car in a gap or just out of "
            "one, and shows where it goes next."
        ),
        tr(
            "The faint lights are your path, in your colour, and the last move, in your rival's. "
            "The dots count each player's reds."
        ),
    ]
