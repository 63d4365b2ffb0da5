"""Pictures of the breadboards, one for each stage of the build."""

import re

from glovebox_tools.kit import circuit
from glovebox_tools.kit.circuit import FIVE_VOLTS, LEFT_GROUND, RIGHT_GROUND, ROWS, Wire
from glovebox_tools.kit.sketch import Point, Sketch

STEP = 4.0  # from hole to hole, as drawn
MIDDLE, TOP = 85.0, 20.0
COLUMNS = dict(zip("abcdefghij", (-5.5, -4.5, -3.5, -2.5, -1.5, 1.5, 2.5, 3.5, 4.5, 5.5), strict=True))
RAILS = {"left (+) rail": -9.5, LEFT_GROUND: -8.5, FIVE_VOLTS: 8.5, RIGHT_GROUND: 9.5}
FREE_RAIL_ROWS = {"C1": 9, "matrix 5V": 13, "matrix GND": 15, "buzzer GND": 16}


def _at(column: float, row: float) -> Point:
    return MIDDLE + column * STEP, TOP + (row - 1) * STEP


def _hole(name: str) -> tuple[float, int] | None:
    found = re.fullmatch(r"([a-j])(\d+)", name)
    return (COLUMNS[found[1]], int(found[2])) if found else None


def _board() -> Sketch:
    sketch = Sketch(2 * MIDDLE, 156)
    sketch.box(*_at(-11, -1.5), 22 * STEP, 34 * STEP, "#f6f3ea", "gray", 2)
    sketch.box(*_at(-0.4, -1.4), 0.8 * STEP, 33.8 * STEP, "#e4e0d3", None)
    for name, column in RAILS.items():
        sign, ink, beside = ("+", "red", -0.6) if "+" in name else ("–", "blue", 0.6)
        sketch.line([_at(column + beside, 0.5), _at(column + beside, ROWS + 0.5)], ink, 0.3)
        sketch.text(*_at(column, -0.3), sign, 4, ink=ink, bold=True)
    for letter, column in COLUMNS.items():
        for row in (-0.3, ROWS + 1.3):
            sketch.text(*_at(column, row), letter, 2.8)
    for row in range(1, ROWS + 1):
        for column in (*COLUMNS.values(), *RAILS.values()):
            sketch.square(*_at(column, row), 0.85, "#8d897b", None)
    return sketch


def _row_numbers(sketch: Sketch) -> None:
    """Drawn last, so that they read on top of the wires."""
    for row in range(1, ROWS + 1):
        for column in (-6.6, 6.6):
            sketch.disc(*_at(column, row), 3.4, "#f6f3ea")
            sketch.text(*_at(column, row), str(row), 2.5)


def _pico(sketch: Sketch) -> None:
    sketch.box(*_at(-4.05, 0.4), 8.1 * STEP, 20.2 * STEP, "#1b7f45", None, 1)
    sketch.box(*_at(-1.3, -0.6), 2.6 * STEP, 2 * STEP, "silver", "gray")
    sketch.text(*_at(0, 0.4), "USB", 3, bold=True)
    sketch.text(*_at(0, 10.5), "Pico", 3.2, ink="white", bold=True)
    for pin, name in enumerate(circuit.HEADER, 1):
        side, row = (-1, pin) if pin <= 20 else (1, 41 - pin)
        sketch.disc(*_at(3.5 * side, row), 2.2, "gold")
        sketch.text(*_at(3.05 * side, row), name, 2.3, "start" if side < 0 else "end", "white")


def _shifter(sketch: Sketch) -> None:
    top = circuit.SHIFTER_ROW
    for pin in range(7):
        sketch.box(*_at(-1.7, top + pin - 0.2), 3.4 * STEP, 0.4 * STEP, "silver", None)
    sketch.box(*_at(-1.2, top - 0.5), 2.4 * STEP, 7 * STEP, "black", None)
    sketch.disc(*_at(0, top - 0.5), 3, "#e4e0d3")
    sketch.text(*_at(0, top - 1.3), "74AHCT125, notch up", 2.6, bold=True)
    for pin in range(7):
        sketch.text(*_at(-1, top + pin), str(pin + 1), 2.3, "start", "white")
        sketch.text(*_at(1, top + pin), str(14 - pin), 2.3, "end", "white")


def _ends(wire: Wire) -> tuple[Point, Point]:
    """A rail is met level with the wire's other end. A wire that leaves the board goes out sideways."""
    start, end = _hole(wire.start), _hole(wire.end)
    column, row = start or (RAILS[wire.start], FREE_RAIL_ROWS.get(wire.what) or FREE_RAIL_ROWS[wire.end])
    return _at(column, row), _at(*(end or (RAILS.get(wire.end, 12.5 if column > 0 else -12.5), row)))


def _wire(sketch: Sketch, wire: Wire, new: bool) -> None:
    start, end = _ends(wire)
    ink = wire.colour if new else "#c4c4c4"
    if start[1] != end[1]:
        lane = MIDDLE + (7.5 if start[0] > MIDDLE else -7.5) * STEP
        sketch.wire([start, (lane, start[1]), (lane, end[1]), end], ink)
        return
    sketch.wire([start, end], ink)
    if abs(end[0] - MIDDLE) > 11 * STEP:
        (x, y), right = end, end[0] > MIDDLE
        ink = "black" if new else "gray"
        sketch.text(x + 2 if right else x - 2, y, wire.end, 3.4, "start" if right else "end", ink, bold=new)


def _part(sketch: Sketch, wire: Wire) -> None:
    start, end = _ends(wire)
    x, y = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
    title = f"{wire.what} {circuit.VALUES[wire.what]}"
    sketch.wire([start, end], "gray")
    if wire.what[0] == "R":
        sketch.box(x - 1.6, y - 4.5, 3.2, 9, "#d9b98a", "gray", 1)
        for band, ink in enumerate(("orange", "orange", "saddlebrown")):
            sketch.box(x - 1.6, y - 3.2 + 1.8 * band, 3.2, 0.9, ink, None)
        sketch.line([(x + 1.8, y + 3), (x + 6, 148.5)], "gray")
        sketch.text(x + 6, 151, title, bold=True)
    elif wire.what == "C2":
        sketch.disc(x + 1.5, y, 3.4, "orange", "gray")
        sketch.line([(x + 2.5, y - 1.5), (x + 6, y - 7), (MIDDLE + 49, y - 7)], "gray")
        sketch.text(MIDDLE + 50, y - 7, title, anchor="start", bold=True)
    else:
        for leg in (start, end):
            sketch.line([leg, (leg[0], y - 4)], "gray", 0.7)
        sketch.box(x - 3, y - 11, 6, 8, "#27408b", None, 1)
        sketch.box(x + 1.2, y - 11, 1.6, 8, "pale", None)
        sketch.text(
            MIDDLE + 47, y - 7, f"{title}\nstripe and short leg\nto the – rail", anchor="start", bold=True
        )


def stage(name: str) -> Sketch:
    """The main board, with one stage's wires in colour and the earlier ones in gray."""
    sketch = _board()
    _pico(sketch)
    done = circuit.STAGES[: circuit.STAGES.index(name) + 1]
    if "matrix" in done:
        _shifter(sketch)
    for each in done:
        for wire in circuit.wires():
            if wire.stage == each and wire.what in circuit.VALUES:
                _part(sketch, wire)
            elif wire.stage == each:
                _wire(sketch, wire, new=each == name)
    _row_numbers(sketch)
    sketch.text(MIDDLE, 4.5, "A wire connects only at its two dots. Any hole along a rail will do.", 3.4)
    return sketch


def button_board() -> Sketch:
    """The second board, with the six buttons that can do everything."""
    sketch = _board()
    sketch.text(MIDDLE, 4.5, "The second breadboard. Each button's wires are at opposite corners.", 3.4)
    *signals, ground = (wire for wire in circuit.wires() if wire.stage == "buttons")
    for number, wire in enumerate(signals):
        row = 3 + 5 * number
        for leg in (row, row + 2):
            sketch.wire([_at(-1.5, leg), _at(1.5, leg)], "gray")
        sketch.square(*_at(0, row + 1), 2.4 * STEP, "silver")
        sketch.disc(*_at(0, row + 1), 5.5, "black")
        sketch.wire([_at(COLUMNS["a"], row), _at(-12.5, row)], wire.colour)
        sketch.text(*_at(-13, row), f"{wire.end}\nto main {wire.start}", 3.4, "end", bold=True)
        sketch.wire([_at(COLUMNS["j"], row + 2), _at(RAILS[RIGHT_GROUND], row + 2)], "black")
    sketch.wire([_at(RAILS[RIGHT_GROUND], 2), _at(12.5, 2)], "black")
    sketch.text(*_at(13, 2), f"{ground.end}\nto main {ground.start}", 3.4, "start", bold=True)
    _row_numbers(sketch)
    return sketch
