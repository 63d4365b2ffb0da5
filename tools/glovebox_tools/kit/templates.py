"""Paper for building the box: overlays, card light grids, the strip template and button labels."""

from string import ascii_uppercase

from glovebox_tools.kit.dimensions import ROUTES, Dimensions
from glovebox_tools.kit.paper import SHORT_MM, sheet
from glovebox_tools.kit.pictures import runs_right
from glovebox_tools.kit.sketch import Sketch

TOP = 34
ARROWS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
MATRIX_NAMES = {"strip": "strips", "panel": "a 16x16 panel"}


def matrix_overlay(case: Dimensions) -> list[Sketch]:
    return [page(case, route) for route in ROUTES for page in (_overlay, _card_grid)]


def _overlay(case: Dimensions, route: str) -> Sketch:
    sketch = sheet(
        f"Matrix overlay for {MATRIX_NAMES[route]}",
        "Print on tracing paper or thin white paper. Cut along the outer line and lay it on the light grid.\n"
        "It is also the diffuser of the printed case: snip off any corner that covers a screw hole.",
    )
    pitch = case.pitch(route)
    side = 9 * pitch
    left = (SHORT_MM - side) / 2
    sketch.box(left - 6, TOP - 6, side + 12, side + 12)
    for line in range(10):
        sketch.line([(left + line * pitch, TOP), (left + line * pitch, TOP + side)], "black", 0.8)
        sketch.line([(left - 0.4, TOP + line * pitch), (left + side + 0.4, TOP + line * pitch)], "black", 0.8)
    for line in range(9):
        letter, number = ascii_uppercase[line], str(line + 1)
        for edge in (-3.2, side + 3.2):
            sketch.text(left + (line + 0.5) * pitch, TOP + edge, letter, 4, bold=True)
            sketch.text(left + edge, TOP + (line + 0.5) * pitch, number, 4, bold=True)
    return sketch


def _card_grid(case: Dimensions, route: str) -> Sketch:
    sketch = sheet(
        f"Card light grid for {MATRIX_NAMES[route]}",
        "Instead of the printed grid. Glue this to thin card, like a cereal box, and cut out the 20 bars.\n"
        "Cut each thick line as a slot. Stand ten bars slots up, and push ten across them, slots down.",
    )
    pitch, height = case.pitch(route), case.grid_height
    left = (SHORT_MM - 9 * pitch) / 2
    for bar in range(20):
        y = 24 + bar * height
        sketch.box(left - 3, y, 9 * pitch + 6, height)
        for slot in range(10):
            sketch.line([(left + slot * pitch, y), (left + slot * pitch, y + height / 2 + 0.3)], "black", 0.6)
    return sketch


def strip_template(case: Dimensions) -> list[Sketch]:
    sketch = sheet(
        "Strip-laying template",
        "Glue this to thin card and cut along the outer line. Stick one piece of nine LEDs on each band,\n"
        "with an LED on each square and the strip's own arrows pointing the same way as these.\n"
        "The players sit at the bottom edge.",
    )
    pitch = case.strip_pitch
    left, top = (SHORT_MM - 9 * pitch) / 2, TOP + (case.carrier - 9 * pitch) / 2
    sketch.square(SHORT_MM / 2, TOP + case.carrier / 2, case.carrier, None)
    for row in range(9):
        y, way = top + (row + 0.5) * pitch, 1 if runs_right(row) else -1
        sketch.box(left, y - case.strip_width / 2, 9 * pitch, case.strip_width, "#eeeeee", "gray")
        for column in range(9):
            x = left + (column + 0.5) * pitch
            # The ends of this line still show when the strip is down.
            sketch.line([(x, y - case.strip_width / 2 - 1.5), (x, y + case.strip_width / 2 + 1.5)])
            sketch.square(x, y, 5, "white")
            if column:
                sketch.arrow(x - pitch / 2, y, 4, (way, 0), "gray")
        above = y - case.strip_width / 2 - 2
        for end, words in ((-way, "DIN" if row else "START"), (way, "DO" if row < 8 else "END")):
            sketch.text(SHORT_MM / 2 + end * (4.5 * pitch - 2), above, words, 2.8, bold=True)
        sketch.arrow(SHORT_MM / 2 + pitch / 2, above, 2.6, (way, 0))
    return [sketch]


def button_labels(case: Dimensions) -> list[Sketch]:
    sketch = sheet(
        "Control panel and button labels",
        "Glue the panel to stiff card or a box lid. Cut out the screen's window and punch the twelve holes.\n"
        "J, Q, K and S are the real cards that buttons 1 to 4 stand for: jack, queen, king and straight.",
    )
    left, top = (SHORT_MM - case.side) / 2, 24
    sketch.box(left, top, case.side, case.tray_depth, radius=2)
    (x, y), (width, height) = case.oled_at, case.oled_window
    sketch.box(left + x - width / 2, top - y - height / 2, width, height, "#eeeeee")
    sketch.text(left + x, top - y - 1.8, "screen,\npins at the top", 2.8)
    sketch.text(left + x, top + 14, "GLOVEBOX", 6, bold=True)
    loose = top + case.tray_depth + 14
    sketch.text(0, loose, "Loose labels, for a breadboard or a box of your own", 4, "start", bold=True)
    for index, (name, *at) in enumerate(case.buttons):
        x, y = left + at[0], top - at[1]
        sketch.disc(x, y, case.button_thread, None, "black")
        sketch.line([(x - 1.5, y), (x + 1.5, y)])
        sketch.line([(x, y - 1.5), (x, y + 1.5)])
        words = " ".join([name.upper(), *case.cards[index : index + 1]])
        if name in ARROWS:
            across, down = ARROWS[name]
            sketch.arrow(x - 11 * across, y - 11 * down, 5, ARROWS[name])
        else:
            sketch.text(x, y + 10.5, words, 6, bold=True)
        row, column = divmod(index, 6)
        sketch.box(left + 20 * column, loose + 6 + 10 * row, 20, 10)
        sketch.text(left + 20 * column + 10, loose + 11 + 10 * row, words, 4.5, bold=True)
    return [sketch]
