"""EasyPass on paper: the board, and the cars and tiles to cut out."""

from string import ascii_uppercase

from glovebox_engine.easypass.rules import REDS_TO_WIN, TILES, EasyPass, cell_name
from glovebox_tools.kit.paper import sheet
from glovebox_tools.kit.sketch import Sketch

CELL, PIECE = 17, 15.5
ROAD = "#f3f3f3"
RULES = f"""\
1. Fill each queue with four blue cars and a red one at the back. All the cars are shared.
2. Take turns to lay the {TILES} tiles on gray cars in columns B to H. A tile is a gap. No row may have
    more than two gaps, and two gaps may not face each other across a lane.
3. Player 1 starts. Drive one car for 1 to 4 spaces. It may be on the road already, or first in a queue:
    that car enters at any empty green cell. That cell is its first space.
4. Every step is forced. Beside an empty gap a car turns in, unless it has just come out of that gap.
    In a gap it carries on across. Otherwise it goes one column to the right.
5. A move must end before the car would hit another. Leave a car pointing the way that it last moved,
    so that you can tell which way it is crossing, or that it has just left a gap.
6. A car that reaches the red column leaves the board, and the move ends there. Whoever drives a red car
    off keeps it, and the first to keep {REDS_TO_WIN} wins.

EasyPass was published on the Ludosoup blog in 2013."""


def sheets() -> list[Sketch]:
    return [_board(), _pieces()]


def _car(sketch: Sketch, x: float, y: float, ink: str) -> None:
    """From above, heading right."""
    for along in (-4.5, 2):
        sketch.box(x + along, y - 4.1, 2.6, 8.2, "black" if ink in ("blue", "red") else "gray", None, 0.5)
    sketch.box(x - 6.5, y - 3.4, 13, 6.8, ink, None, 2)
    sketch.arrow(x + 3.4, y, 3.6, (1, 0), "white")
    if ink == "red":  # a letter, for black-and-white printers and colour-blind players
        sketch.text(x - 2.2, y, "R", 5, ink="white", bold=True)


def _board() -> Sketch:
    sketch = sheet(
        "EasyPass", "The queues wait on the left. Cars enter on green and leave on red.", wide=True
    )
    left, top = 5 * CELL + 8, 22
    for cell in range(81):
        row, column = divmod(cell, 9)
        x, y = left + (column + 0.5) * CELL, top + (row + 0.5) * CELL
        sketch.square(x, y, CELL, {0: "#bfe6c6", 8: "#f7c4c0"}.get(column, ROAD), "gray")
        if row % 2:
            _car(sketch, x, y, "#a8a8a8")
        else:
            sketch.text(x, y, cell_name(cell).upper(), ink="gray")
    for line in range(9):
        letter, number = ascii_uppercase[line], str(line + 1)
        sketch.text(left + (line + 0.5) * CELL, top - 3.5, letter, 4, bold=True)
        sketch.text(left + 9 * CELL + 4, top + (line + 0.5) * CELL, number, 4, bold=True)
    for lane, waiting in enumerate(EasyPass().queues):
        y = top + (2 * lane + 0.5) * CELL
        sketch.arrow(left - 4, y, 3, (1, 0), "gray")
        for place in range(waiting):
            ink = "blue" if place else "red"
            sketch.square((place + 0.5) * CELL, y, PIECE, None, ink)
            sketch.text((place + 0.5) * CELL, y, ink, ink=ink)
    return sketch


def _pieces() -> Sketch:
    sketch = sheet("EasyPass cars and tiles", "Glue the pieces to card and cut along the lines.")
    top = 26
    for lane, waiting in enumerate(EasyPass().queues):
        for place in range(waiting):
            x, y = (place + 0.5) * PIECE, top + lane * PIECE
            sketch.square(x, y, PIECE, None)
            _car(sketch, x, y, "blue" if place else "red")
    for tile in range(TILES):
        row, column = divmod(tile, 4)
        x, y = 105 + column * CELL, top + row * CELL
        sketch.square(x, y, CELL, ROAD)
        sketch.text(x, y, "gap", 3.6)
        for way in (-1, 1):
            sketch.arrow(x, y + 5 * way, 3, (0, way), "gray")
    sketch.text(0, 110, "How to play", 5, "start", bold=True)
    sketch.text(0, 118, RULES, 3.7, "start")
    return sketch
