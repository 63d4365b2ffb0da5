"""What the device says about GearIt's rules."""

from __future__ import annotations

from glovebox_engine.phrases import tr

_BY_OPTION = {
    ("edition", "2"): tr("In first gear, corners add nothing to your line, not even owed ones."),
    ("edition", "1"): tr("Corners count in every gear, first too."),
    ("gearbox", "free"): tr("Pick any gear, every turn."),
    ("gearbox", "straights"): tr("If your last card was a corner, you keep your gear."),
    ("gearbox", "sequential"): tr("Shift two steps at most, or one if your last card was a corner."),
    ("overtake", "gear"): tr(
        "The trailer drives what it owes, then its gear's worth of the new row. "
        "A higher gear overtakes. The car behind owes the rest of the row."
    ),
    ("overtake", "distance"): tr(
        "A car moves on by its gear's number of cards, and no more. "
        "To overtake you must get past the leader's card."
    ),
    ("spin", "late"): tr("If it is then still above 6, you spin and lose."),
    ("spin", "instant"): tr("If it ever goes above 6, you spin and lose at once."),
}


def advice(options: dict[str, str]) -> str:
    """What to know as a game begins."""
    if options["deck"] == "real":
        return tr("Take the red aces to 6s out. Shuffle the other 40. Wrong card entered? BACK, Undo.")
    if options["spin"] == "instant":
        return tr("J, Q and K push your line up. The moment it is over 6, you spin and lose.")
    return tr(
        "J, Q and K push your line up. It drops by 3 after each drive. Still over 6? You spin and lose."
    )


def rules(options: dict[str, str], drop: int = 3) -> list[str]:
    said = {name: _BY_OPTION.get((name, value), "") for name, value in options.items()}
    return [
        tr(
            "Be first to drive card %d. Each turn the leader picks a gear, then the trailer. "
            "The leader drives that many new cards."
        )
        % (40 * int(options["laps"])),
        said["overtake"],
        tr("Corners add to your line: jack 1, queen 2, king 3. After your drive it drops by %d.") % drop
        + " "
        + said["spin"],
        said["gearbox"] + " " + said["edition"],
        tr(
            "Each car's name is under the last card that it drove. +3 due is the points on the face-up cards "
            "that it must drive next."
        ),
        tr("4J 3Q counts the corners left in the deck. Was 3 means last turn's gear."),
        tr(
            "On the lights, the cars go clockwise from the green light. Each column is a car's line, with "
            "points due in gray. Red is over 6."
        ),
    ]
