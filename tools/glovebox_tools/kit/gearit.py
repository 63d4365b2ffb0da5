"""GearIt on paper: a dashboard for each car, to play with an ordinary pack of cards."""

from glovebox_tools.kit.paper import sheet
from glovebox_tools.kit.sketch import Sketch

CELL, MARKER = 17, 13
HIGHEST_LINE = 10  # from here, the drop cannot save a car
RULES = """\
1. Take the ace to six of hearts and diamonds out of a pack. Shuffle the other 40: they are the track.
    Put each car's markers on N and on line 1. Player 1 is the leader.
2. Each turn, the leader picks a gear from 1 to 6. Then the other car, the trailer, picks one.
3. The leader turns over as many cards as its gear, in a row, and drives them.
4. The trailer first drives any cards that it owes from the last turn. Then it drives as many cards of the
    new row as its gear, turning more over if the row is too short. In a higher gear, it becomes the leader.
    Whichever car ends up behind owes the rest of the row. Lay each car on the last card that it drove.
5. Each corner that you drive moves your line up: a jack by 1, a queen by 2, a king by 3. Other cards are
    straights. In first gear, corners add nothing, not even those that you owe.
6. After your drive, your line drops by 3, but never below 1. If it is still above 6, you spin and lose.
7. The car that drives the last card, and gets through that drive without a spin, wins at once.

GearIt is by Mark Ainsworth, who published it on the Board Game Designers Forum."""


def sheets() -> list[Sketch]:
    sketch = sheet("GearIt", "Cut out the markers and the cars, or use coins. You also need a pack of cards.")
    for player, ink in ((1, "#ffd84d"), (2, "#d9a6f2")):
        _dashboard(sketch, 22 + 66 * (player - 1), player, ink)
    sketch.text(0, 162, "How to play", 5, "start", bold=True)
    sketch.text(0, 170, RULES, 3.6, "start")
    return [sketch]


def _dashboard(sketch: Sketch, top: float, player: int, ink: str) -> None:
    sketch.text(0, top, f"Player {player}", 4.5, "start", bold=True)
    gears, lines = top + 14, top + 14 + CELL + 4
    sketch.text(0, gears, "Gear", 4, "start")
    for at, gear in enumerate("N123456"):
        _cell(sketch, at, gears, gear, "white")
    sketch.text(0, lines, "Line", 4, "start")
    for line in range(1, HIGHEST_LINE + 1):
        spins = line > 6
        _cell(
            sketch, line - 1, lines, f"{line}{'+' * (line == HIGHEST_LINE)}", "#f7c4c0" if spins else "white"
        )
    sketch.text(_across(7.5), lines + CELL / 2 + 3.5, "A spin, if you are still here after the drop", 3.2)
    for at, name in enumerate(("gear", "line", "car")):
        x = _across(7.4) + at * (MARKER + 1)
        sketch.square(x, gears - 2, MARKER, ink)
        sketch.text(x, gears - 4, f"P{player}\n{name}", 3.4)


def _cell(sketch: Sketch, place: int, y: float, words: str, fill: str) -> None:
    sketch.square(_across(place), y, CELL, fill)
    sketch.text(_across(place), y, words, 7, bold=True)


def _across(place: float) -> float:
    return 16 + (place + 0.5) * CELL
