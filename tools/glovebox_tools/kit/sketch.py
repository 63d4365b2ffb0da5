"""Drawing in millimetres from the top left corner, for both the guide's pictures and the paper set."""

from collections.abc import Sequence
from typing import Literal

from reportlab.graphics import renderSVG, shapes
from reportlab.lib.colors import Color, toColor
from reportlab.lib.units import mm

Point = tuple[float, float]
Anchor = Literal["start", "middle", "end"]

INKS = {
    "black": "#1d1d1d",
    "gray": "#8b8b8b",
    "pale": "#dcdcdc",
    "red": "#d62828",
    "orange": "#f08a00",
    "yellow": "#b89b00",
    "green": "#1e9447",
    "blue": "#1f62c9",
    "purple": "#8e44ad",
    "copper": "#d39a55",
}
PIXELS_PER_MM = 5


def _ink(name: str | None) -> Color | None:
    return toColor(INKS.get(name, name)) if name else None


def _painted(shape: shapes.Shape, fill: str | None, edge: str | None) -> shapes.Shape:
    shape.setProperties({"fillColor": _ink(fill), "strokeColor": _ink(edge), "strokeWidth": 0.6})
    return shape


class Sketch:
    def __init__(self, width: float, height: float) -> None:
        self.width, self.height = width, height
        self.drawing = shapes.Drawing(width * mm, height * mm)

    def _points(self, points: Sequence[Point]) -> list[float]:
        return [round(value * mm, 3) for x, y in points for value in (x, self.height - y)]

    def box(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        fill: str | None = None,
        edge: str | None = "black",
        radius: float = 0,
    ) -> None:
        left, bottom = self._points([(x, y + height)])
        size = [round(length * mm, 3) for length in (width, height, radius, radius)]
        self.drawing.add(_painted(shapes.Rect(left, bottom, *size), fill, edge))

    def square(self, x: float, y: float, side: float, fill: str | None, edge: str | None = "black") -> None:
        """A square about its centre."""
        self.box(x - side / 2, y - side / 2, side, side, fill, edge)

    def disc(self, x: float, y: float, diameter: float, fill: str | None, edge: str | None = None) -> None:
        across, up = self._points([(x, y)])
        radius = round(diameter * mm / 2, 3)
        self.drawing.add(_painted(shapes.Circle(across, up, radius), fill, edge))

    def line(self, points: Sequence[Point], ink: str = "black", width: float = 0.2) -> None:
        self.drawing.add(
            shapes.PolyLine(
                self._points(points),
                strokeColor=_ink(ink),
                strokeWidth=round(width * mm, 3),
                strokeLineJoin=1,
            )
        )

    def wire(self, points: Sequence[Point], ink: str) -> None:
        """A wire, which connects only at the dots on its two ends."""
        self.line(points, ink, 0.9)
        for end in (points[0], points[-1]):
            self.disc(*end, 2, ink)

    def arrow(self, x: float, y: float, size: float, towards: Point, fill: str = "black") -> None:
        """A triangle that points along a unit step."""
        dx, dy = (step * size / 2 for step in towards)
        corners = [(x + dx, y + dy), (x - dx - dy, y - dy + dx), (x - dx + dy, y - dy - dx)]
        self.drawing.add(_painted(shapes.Polygon(self._points(corners)), fill, None))

    def text(
        self,
        x: float,
        y: float,
        words: str,
        size: float = 3.2,
        anchor: Anchor = "middle",
        ink: str = "black",
        bold: bool = False,
    ) -> None:
        """Text whose first line is centred on y."""
        for number, line in enumerate(words.split("\n")):
            across, up = self._points([(x, y + size * (0.36 + 1.3 * number))])
            font = "Helvetica-Bold" if bold else "Helvetica"
            self.drawing.add(
                shapes.String(
                    across,
                    up,
                    line,
                    fontName=font,
                    fontSize=round(size * mm, 2),
                    textAnchor=anchor,
                    fillColor=_ink(ink),
                )
            )

    def svg(self) -> str:
        """On white, so that it also reads on a dark page."""
        width, height = self.width * PIXELS_PER_MM, self.height * PIXELS_PER_MM
        page = shapes.Drawing(width, height)
        page.add(_painted(shapes.Rect(0, 0, width, height), "white", None))
        page.add(shapes.Group(self.drawing, transform=(PIXELS_PER_MM / mm, 0, 0, PIXELS_PER_MM / mm, 0, 0)))
        text: str = renderSVG.drawToString(page)
        # The renderer names PostScript fonts, which browsers do not know.
        text = text.replace("font-family: Helvetica-Bold", "font-weight: bold; font-family: Helvetica")
        return text.replace("font-family: Helvetica", "font-family: Helvetica, Arial, sans-serif")
