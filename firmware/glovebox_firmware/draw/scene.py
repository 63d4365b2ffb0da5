"""A game as the page draws it, in place of the lights, and as it tells it to a screen reader.

No chip carries a module named `scene`. Places are in cells, with (0, 0) at the middle of the top left one. A
colour is an index of `draw.colours`, or one of the three here. Words may have P1 and P2 in them.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final

if TYPE_CHECKING:
    Place = tuple[float, float]

ASPHALT: Final = -1
VERGE: Final = -2
INK: Final = -3
BEYOND: Final = 81  # a tap on a `piece` comes to the view as this cell, plus the piece's number


def middle(cell: int) -> Place:
    return cell % 9, cell // 9


class Scene:
    def __init__(self) -> None:
        self.marks: list[dict[str, Any]] = []  # from the bottom up
        self.lamps = bytearray(81)  # lights to show on top of them
        self.pieces: list[tuple[Place, str]] = []
        self.words = [""] * 81  # what is in each cell
        self.summary: list[str] = []  # sentences that tell the whole

    def block(self, at: Place, size: Place, colour: int, strength: float = 1, radius: float = 0) -> None:
        self._mark("block", [at], colour, strength, size=size, radius=radius)

    def line(
        self, places: list[Place], colour: int, width: float, strength: float = 1, dash: float = 0
    ) -> None:
        self._mark("line", places, colour, strength, width=width, dash=dash)

    def car(self, at: Place, way: int, colour: int, strength: float = 1, standing: bool = False) -> None:
        """`way` is as in `draw.shapes`. One that is only `standing` there is smaller, and has no arrow."""
        self._mark("car", [at], colour, strength, way=way, scale=0.85 if standing else 1, arrow=not standing)

    def disc(self, at: Place, radius: float, colour: int) -> None:
        self.block(at, (2 * radius, 2 * radius), colour, 1, radius)

    def cursor(self, at: Place, colour: int = INK) -> None:
        self._mark("cursor", [at], colour, 1)

    def text(self, at: Place, text: str, height: float, colour: int = INK) -> None:
        self._mark("text", [at], colour, 1, text=text, height=height)

    def piece(self, at: Place, words: str) -> None:
        """Something that can be tapped, just outside the lights."""
        self.pieces.append((at, words))

    def _mark(self, kind: str, places: list[Place], colour: int, strength: float, **more: object) -> None:
        more.update({"kind": kind, "places": places, "colour": colour, "strength": strength})
        self.marks.append(more)
