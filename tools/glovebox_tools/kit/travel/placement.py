"""The picture to hold beside the assembler's preview: which way round every part goes."""

from glovebox_tools.kit.sketch import Sketch
from glovebox_tools.kit.travel import parts
from glovebox_tools.kit.travel.board import Board, Footprint
from glovebox_tools.kit.travel.layout import Point

Window = tuple[float, float, float, float]  # left, top, right, bottom
WHOLE, CORNER, POWER = (0, 0, 190, 104), (8, 4, 30, 26), (105, 0, 190, 80)


def _view(sketch: Sketch, board: Board, window: Window, at: Point, zoom: float) -> None:
    left, top, right, bottom = window

    def seen(x: float, y: float) -> Point:
        return at[0] + (x - left) * zoom, at[1] + (y - top) * zoom

    def box(x: float, y: float, width: float, height: float, fill: str) -> None:
        sketch.box(*seen(x, y), width * zoom, height * zoom, fill, None)

    def draw(each: Footprint) -> None:
        xs, ys = zip(*each.body, strict=True)
        body = min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)
        box(*body, "white" if each.part is parts.LED else "#555555")
        polar = len(each.part.pins) > 2
        for pad in each.pads:
            ink = "red" if polar and pad.number == "1" else "copper"
            box(pad.at[0] - pad.size[0] / 2, pad.at[1] - pad.size[1] / 2, *pad.size, ink)
        x, y = each.at
        if each.part is parts.LED:
            across, down = (each.pad("GND").at[axis] - each.at[axis] for axis in (0, 1))
            sketch.disc(*seen(x + 0.45 * across, y + 1.05 * down), 0.9 * zoom, "black")
            sketch.text(*seen(x, y), each.ref, 1.7 * zoom if zoom == 1 else 3.4)
        elif polar and zoom > 1:
            sketch.text(
                *(seen(x + 3.7, y) if each.turn == 90 else seen(x, y + 4.4)),
                each.ref,
                3.6,
                ink="white",
                bold=True,
            )

    box(left, top, right - left, bottom - top, "#1d5c3c")
    for each in board.footprints.values():
        if each.part.lcsc and not each.back and left < each.at[0] < right and top < each.at[1] < bottom:
            draw(each)


def picture(board: Board) -> Sketch:
    sketch = Sketch(282, 380)
    sketch.text(5, 6, "The front, as the factory fits it. Red is pin 1.", 4.4, "start", bold=True)
    _view(sketch, board, WHOLE, (5, 12), 1)
    _view(sketch, board, CORNER, (203, 12), 3)
    sketch.text(
        203,
        84,
        "The black dot is the LED's cut corner.\nThat is pin 3, ground: NOT pin 1.\n\n"
        "Rows 1, 3, 5, 7, 9: top left.\nRows 2, 4, 6, 8: bottom right.\nButtons: legs to left and right.",
        3.8,
        "start",
    )
    _view(sketch, board, POWER, (5, 120), 3.2)
    return sketch
