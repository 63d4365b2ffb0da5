"""The symbol for each kind of part: KiCad's own where it has one, and otherwise a box of pins."""

import os
from functools import cache
from pathlib import Path

import sexpdata
from sexpdata import Symbol

from glovebox_firmware.pins import TRAVEL_STRAP
from glovebox_tools.kit.circuit import HEADER
from glovebox_tools.kit.travel import parts
from glovebox_tools.kit.travel.board import Node, child, children
from glovebox_tools.kit.travel.circuit import Component

LIBRARY = Path(os.environ.get("KICAD6_SYMBOL_DIR", "/usr/share/kicad/symbols"))
OURS = "glovebox"
GRID = 2.54
GROUND, FLAG = "power:GND", "power:PWR_FLAG"

_STOCK = {
    parts.FUSE: "Device:Polyfuse",
    parts.P_FET: "Device:Q_PMOS_GSD",
    parts.N_FET: "Device:Q_NMOS_GSD",
    parts.BUZZER: "Device:Buzzer",
    parts.LED: "LED:WS2812B",
    parts.BUTTON: "Switch:SW_Push",
    parts.SLIDER: "Switch:SW_SPDT",
    parts.LEADS: "Connector_Generic:Conn_01x02",
    parts.SCREEN: "Connector_Generic:Conn_01x04",
    parts.TEST_POINT: "Connector:TestPoint",
    parts.SCREW_HOLE: "Mechanical:MountingHole",
    parts.PEG_HOLE: "Mechanical:MountingHole",
    parts.FIDUCIAL: "Mechanical:Fiducial",
}
# A chip's pins down its left side and its right, with - for a gap.
_CHIPS = {
    parts.LIMITER: ("IN - EN - GND", "OUT - FAULT - ILIM"),
    parts.BOOST: ("VIN - EN - GND", "SW - VOUT - FB"),
    parts.SHIFTER: ("- - A - OE GND", "VCC - Y"),
}
# What the electrical rules check takes each pin for. The other GPIOs are bidirectional, and the rest passive.
_KINDS = {
    **dict.fromkeys(("IN", "VIN", "VCC", "VSYS", "GND", "AGND"), "power_in"),
    **dict.fromkeys(("OUT", "VOUT", "3V3", "VBUS"), "power_out"),
    **dict.fromkeys(("EN", "FB", "A", "OE", f"GP{TRAVEL_STRAP}"), "input"),
    "Y": "tri_state",
    "FAULT": "open_collector",
}
Side = list[tuple[str, int] | None]  # each pin's name and number


def node(name: str, *items: object) -> Node:
    return [Symbol(name), *items]


def at(place: complex, *angle: float) -> Node:
    return node("at", *millimetres(place), *angle)


def millimetres(place: complex) -> tuple[float, float]:
    return round(place.real * GRID, 3), round(place.imag * GRID, 3)


def effects(*more: object, size: float = 1.27) -> Node:
    return node("effects", node("font", node("size", size, size)), *more)


def stroke(width: float = 0, kind: str = "default") -> Node:
    return node("stroke", node("width", width), node("type", Symbol(kind)), node("color", 0, 0, 0, 0))


def name_of(each: Component) -> str:
    if each.part in _CHIPS:
        return f"{OURS}:{each.part.value}"
    if each.part is parts.SOCKET:
        return f"{OURS}:Pico_{'1_to_20' if each.ref == 'J1' else '21_to_40'}"
    return _STOCK.get(each.part, f"Device:{each.ref[0]}")


def _box(name: str, prefix: str, left: Side, right: Side) -> Node:
    """Its origin is the end of its top left pin."""
    corners = (
        node("start", *millimetres(1 + 1j)),
        node("end", *millimetres(8 - 1j * max(len(left), len(right)))),
    )
    body = [node("rectangle", *corners, stroke(0.254), node("fill", node("type", Symbol("background"))))]
    for x, angle, side in ((0, 0, left), (9, 180, right)):
        for row, pin in enumerate(side):
            if pin:
                kind = _KINDS.get(pin[0], "bidirectional" if pin[0].startswith("GP") else "passive")
                words = node("name", pin[0], effects()), node("number", str(pin[1]), effects())
                shape = Symbol("line"), at(x - 1j * row, angle), node("length", GRID)
                body.append(node("pin", Symbol(kind), *shape, *words))
    fields = [
        node("property", field, words, node("id", number), at(4.5 + 1j * (3 - number), 0), effects())
        for number, (field, words) in enumerate((("Reference", prefix), ("Value", name)))
    ]
    uses = node("in_bom", Symbol("yes")), node("on_board", Symbol("yes"))
    return node("symbol", name, *uses, *fields, node("symbol", f"{name}_1_1", *body))


def ours() -> list[Node]:
    def side(part: parts.Part, names: str) -> Side:
        return [None if name == "-" else (name, part.pins.index(name) + 1) for name in names.split()]

    pico: Side = [(name, pin % 20 + 1) for pin, name in enumerate(HEADER)]
    return [
        *(
            _box(part.value, "U", side(part, left), side(part, right))
            for part, (left, right) in _CHIPS.items()
        ),
        _box("Pico_1_to_20", "J", pico[:20], []),
        _box("Pico_21_to_40", "J", [], pico[:19:-1]),
    ]


@cache
def _library(name: str) -> dict[str, Node]:
    tree = ours() if name == OURS else sexpdata.loads((LIBRARY / f"{name}.kicad_sym").read_text("utf-8"))
    return {symbol[0]: symbol[1:] for symbol in children(tree, "symbol")}


def drawing(name: str) -> Node:
    """As a schematic carries it."""
    library, _, symbol = name.partition(":")
    return node("symbol", name, *_library(library)[symbol])


def pins(name: str) -> dict[str, tuple[complex, complex]]:
    """By number, where each pin ends and which way it points: in grid squares, with y running down."""
    found = {}
    for unit in children(drawing(name), "symbol"):
        for pin in children(unit, "pin"):
            x, y, inward = child(pin, "at")
            found[child(pin, "number")[0]] = (
                complex(round(x / GRID, 1), -round(y / GRID, 1)),
                -((-1j) ** (inward // 90)),
            )
    return found
