"""The guide's pictures of everything off the breadboard."""

from glovebox_firmware.ports import power
from glovebox_firmware.ports.neopixels import place
from glovebox_firmware.saves.settings import Settings
from glovebox_tools.kit import budget, circuit
from glovebox_tools.kit.dimensions import Dimensions
from glovebox_tools.kit.sketch import Sketch

PAD_INKS = {"GND": "black", "data": "green", "5V": "red"}


def runs_right(row: int) -> bool:
    """Which way the data flows along a row of the firmware's default matrix."""
    return place(Settings(), 0, row) < place(Settings(), 1, row)


def oled_pins() -> Sketch:
    sketch = Sketch(150, 70)
    inks = {wire.end.removeprefix("OLED "): wire.colour for wire in circuit.wires()}
    for left, names in ((20, ("GND", "VCC", "SCL", "SDA")), (86, ("VCC", "GND", "SCL", "SDA"))):
        sketch.box(left, 10, 44, 42, "#1f4e9c", None, 2)
        sketch.box(left + 1.5, 23, 41, 24, "black", None)
        for number, name in enumerate(names):
            x = left + 8.5 + 9 * number
            sketch.line([(x, 2), (x, 14)], inks[name], 1.2)
            sketch.disc(x, 14, 3, "silver")
            sketch.text(x, 19, name, 3.2, ink="white", bold=True)
    sketch.text(75, 30, "or", 5)
    sketch.text(
        75, 59, "Both are sold. Read the names on yours:\nswapping VCC and GND can burn it.", 3.8, ink="red"
    )
    return sketch


def power_budget() -> Sketch:
    sketch = Sketch(170, 52)
    inks = ("#9fd3ae", "#a9c6f5", "#cfcfcf", "#ffd966")
    left, scale = 28.0, 135 / power.SUPPLY_MA
    for row, (matrix, leds) in enumerate(budget.MATRICES.items()):
        x, y = left, 12 + 14 * row
        sketch.text(left - 2, y + 5, matrix, 3.6, "end")
        for milliamps, ink in zip(budget.shares(leds).values(), inks, strict=True):
            sketch.box(x, y, milliamps * scale, 10, ink, "white")
            sketch.text(x + milliamps * scale / 2, y + 5, str(milliamps))
            x += milliamps * scale
    sketch.line([(163, 8), (163, 38)], "red", 0.5)
    sketch.text(163, 5, f"{power.SUPPLY_MA} mA from one USB port", 3.6, "end", "red")
    for name, ink, x in zip(budget.shares(0), inks, (30, 52, 76, 114), strict=True):
        sketch.square(x, 45, 4, ink, None)
        sketch.text(x + 4, 45, name, 3.4, "start")
    return sketch


def strips() -> Sketch:
    """All nine pieces with their joints, from the front."""
    sketch = Sketch(190, 158)
    left, right, pitch, across = 42, 168, 14, 3
    for row in range(9):
        y, way = 14 + pitch * row, 1 if runs_right(row) else -1
        sketch.box(left, y - 5, right - left, 10, "#3a3a3a", None)
        for column in range(9):
            x = left + 14 * (column + 0.5)
            sketch.square(x, y, 6, "white")
            sketch.text(x, y, str(place(Settings(), column, row) + 1), 3)
            if column:
                sketch.arrow(x - 7, y, 3, (way, 0), "white")
        for x in (left + 1, right - 1):
            for pad in (-1, 0, 1):
                sketch.square(x, y + pad * across, 2, "copper", None)
    for row in range(8):
        y, way = 14 + pitch * row, 1 if runs_right(row) else -1
        end = right - 1 if way > 0 else left + 1
        # The next piece is turned round, so its pads are in the opposite order and the wires nest.
        for pad, ink in enumerate(PAD_INKS.values(), -1):
            shift = pad * across * way
            bend = end + way * (7 - shift)
            corners = [
                (end, y + shift),
                (bend, y + shift),
                (bend, y + pitch - shift),
                (end, y + pitch - shift),
            ]
            sketch.wire(corners, ink)
    for pad, (name, ink) in enumerate(zip(("GND", "DIN", "5V"), PAD_INKS.values(), strict=True), -1):
        sketch.wire([(24, 14 + pad * 4.5), (34, 14 + pad * 4.5), (left + 1, 14 + pad * across)], ink)
        sketch.text(22, 14 + pad * 4.5, f"matrix {name}", 3.4, "end", bold=True)
    sketch.text(
        95,
        139,
        "The players sit on this side. The arrows on the strip follow the numbers.\n"
        "Each turn joins GND to GND, DO to DIN and 5V to 5V, and no wires cross.\n"
        "Your strip may have 5V and GND the other way round: go by its printing.",
        3.8,
    )
    return sketch


def panel() -> Sketch:
    sketch = Sketch(170, 118)
    sketch.box(30, 6, 96, 96, "#3a3a3a", None)
    for row in range(16):
        for column in range(16):
            sketch.square(
                33 + 6 * column, 9 + 6 * row, 3.4, "#ffd966" if max(row, column) < 9 else "#666666", None
            )
    sketch.disc(33, 9, 7, None, "red")
    sketch.line([(24, 9), (29.5, 9)], "red", 0.5)
    sketch.text(23, 9, "first LED", 3.8, "end", "red", bold=True)
    sketch.text(129, 24, "The game uses\nthese 9x9 LEDs.", 3.8, "start")
    sketch.text(129, 76, "The rest stay dark,\nunder the frame.", 3.8, "start")
    sketch.text(78, 110, "The players sit on this side.", 3.8)
    return sketch


def controls_from_behind(case: Dimensions) -> Sketch:
    """The control panel turned over left to right, as it lies for soldering."""
    sketch = Sketch(case.side + 10, case.tray_depth + 26)
    sketch.box(5, 5, case.side, case.tray_depth, "#dfe8ee", "gray", 2)
    holes = {wire.end: wire.start for wire in circuit.wires()}
    places = {name.upper(): (5 + case.side - x, 5 - y) for name, x, y in case.buttons}
    x, y = 5 + case.side - case.oled_at[0], 5 - case.oled_at[1]
    sketch.square(x, y, 28, "#1f4e9c", None)
    sketch.text(x, y - 2, "OLED,\npins up", 3.4, ink="white")
    for pin in range(4):
        sketch.disc(x + 2.54 * (pin - 1.5), y - 12, 1.6, "silver")
    for x, y in places.values():
        sketch.disc(x, y, 10, "white", "black")
    chain = ("LEFT", "UP", "RIGHT", "DOWN", "OK", "BACK", "6", "5", "4", "1", "2", "3")
    lugs = [(places[name][0], places[name][1] - 2.5) for name in chain]
    # Two detours keep the line clear of the other lugs and of the OLED.
    lugs[chain.index("1") : chain.index("1")] = [
        (places[name][0] + 10, places[name][1] - 2.5) for name in "41"
    ]
    lugs.insert(chain.index("6"), (case.side / 2 + 24, places["BACK"][1] - 2.5))
    sketch.wire([*lugs, (case.side / 2 + 18, 12)], "black")
    sketch.text(case.side / 2 + 22, 9.5, f"ground to {holes['button ground']}", 3.4, "start", bold=True)
    for name, (x, y) in places.items():
        sketch.disc(x, y - 2.5, 2, "black")
        sketch.disc(x, y + 2.5, 2, "purple")
        sketch.box(x - 7, y + 5.5, 14, 4, "#dfe8ee", None)
        sketch.text(x, y + 7.6, f"{name}: {holes[f'button {name}']}", 3, ink="purple", bold=True)
    sketch.text(
        sketch.width / 2,
        case.tray_depth + 12,
        "Seen from BEHIND, so left and right are swapped. Black joins one lug of every button.\n"
        "The other lug, in purple, has its own wire to the breadboard hole named under it.",
        3.5,
    )
    return sketch
