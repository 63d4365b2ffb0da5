"""Reads a KiCad board. The order files, the simulation and the case's checks all start from this."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import sexpdata

from glovebox_tools.errors import UserError
from glovebox_tools.kit.travel import parts
from glovebox_tools.kit.travel.layout import Point

Node = list[Any]


@dataclass(frozen=True)
class Pad:
    number: str
    net: str
    at: Point
    size: Point  # across and down the board
    drill: float


@dataclass(frozen=True)
class Footprint:
    ref: str
    part: parts.Part
    at: Point
    turn: float
    back: bool
    pads: list[Pad]
    body: list[Point]  # the corners of the footprint's drawing of the part

    def pad(self, name: str) -> Pad:
        """By the pin's name."""
        return next(pad for pad in self.pads if pad.number == str(self.part.pins.index(name) + 1))


@dataclass(frozen=True)
class Board:
    """In the layout's coordinates."""

    outline: list[Point]  # in order round the edge
    thickness: float
    footprints: dict[str, Footprint]

    def of(self, part: parts.Part) -> list[Footprint]:
        return [footprint for footprint in self.footprints.values() if footprint.part is part]

    def pico_pad(self, number: int) -> Pad:
        return self.footprints["J1" if number <= 20 else "J2"].pad(str((number - 1) % 20 + 1))


def children(node: Node, *names: str) -> list[Node]:
    return [item[1:] for item in node if isinstance(item, list) and str(item[0]) in names]


def child(node: Node, name: str, default: Node | None = None) -> Node:
    return next(iter(children(node, name)), default or [])


def _drawn(node: Node, layers: tuple[str, ...], *kinds: str) -> Iterator[list[complex]]:
    """Points along each shape."""
    for shape in children(node, *kinds):
        if child(shape, "layer")[0] in layers:
            ends = [complex(*end) for end in children(shape, "center", "start", "mid", "end")]
            if children(shape, "center"):
                yield [ends[0] + abs(ends[1] - ends[0]) * 1j**quarter for quarter in range(4)]
            else:
                yield _arc(*ends) if len(ends) == 3 else ends


def _ring(strokes: list[list[complex]]) -> list[Point]:
    """Strokes that meet end to end, as one loop."""
    ring = strokes.pop()
    while strokes:
        nearest = min(strokes, key=lambda stroke: min(abs(stroke[end] - ring[-1]) for end in (0, -1)))
        strokes.remove(nearest)
        ring += (nearest if abs(nearest[0] - ring[-1]) < abs(nearest[-1] - ring[-1]) else nearest[::-1])[1:]
    return [(point.real, point.imag) for point in ring[:-1]]


def _arc(start: complex, mid: complex, end: complex) -> list[complex]:
    ratio = (end - start) / (mid - start)
    centre = start + (mid - start) * (ratio - abs(ratio) ** 2) / (2j * ratio.imag)
    step = ((mid - centre) / (start - centre)) ** (1 / 4)
    return [centre + (start - centre) * step**count for count in range(9)]


def _footprint(node: Node, corner: Point) -> Footprint:
    x, y, turn = [*child(node, "at"), 0][:3]
    sin, cos = math.sin(math.radians(turn)), math.cos(math.radians(turn))

    def placed(across: float, down: float) -> Point:
        moved = x + across * cos + down * sin, y - across * sin + down * cos
        return round(moved[0] - corner[0], 4), round(moved[1] - corner[1], 4)

    def pad(item: Node) -> Pad:
        across, down, angle = [*child(item, "at"), 0][:3]
        width, height = child(item, "size")
        size = (height, width) if angle % 180 else (width, height)
        return Pad(
            item[0], child(item, "net", [0, ""])[1], placed(across, down), size, child(item, "drill", [0])[0]
        )

    drawing = _drawn(node, ("F.Fab", "B.Fab"), "fp_line", "fp_rect", "fp_circle")
    texts = {str(text[0]): text[1] for text in children(node, "fp_text")}
    if texts["value"] not in parts.BY_VALUE:
        raise UserError(
            f"the board's {texts['reference']} is a {texts['value']!r}, which the kit does not know: "
            "add it to parts.py, or make the board again with --only board."
        )
    return Footprint(
        texts["reference"],
        parts.BY_VALUE[texts["value"]],
        placed(0, 0),
        turn % 360,
        child(node, "layer")[0] == "B.Cu",
        sorted(map(pad, children(node, "pad")), key=lambda each: (each.number, each.at)),
        [placed(point.real, point.imag) for stroke in drawing for point in stroke],
    )


def read(path: Path) -> Board:
    # The pours' outlines come last, and are most of the file.
    tree = sexpdata.loads(path.read_text("utf-8").partition("\n  (zone ")[0] + ")")
    edge = _ring(list(_drawn(tree, ("Edge.Cuts",), "gr_line", "gr_arc")))
    left, top = min(x for x, _ in edge), min(y for _, y in edge)
    footprints = [_footprint(node, (left, top)) for node in children(tree, "footprint")]
    footprints.sort(key=lambda each: (each.ref.rstrip("0123456789"), len(each.ref), each.ref))
    return Board(
        [(round(x - left, 4), round(y - top, 4)) for x, y in edge],
        child(child(tree, "general"), "thickness")[0],
        {footprint.ref: footprint for footprint in footprints},
    )
