"""One sheet of a schematic, in KiCad's format. Places are complex numbers of grid squares, y running down."""

import uuid
from collections import Counter
from collections.abc import Iterator
from itertools import count, pairwise

from sexpdata import Symbol

from glovebox_tools.kit.travel import parts
from glovebox_tools.kit.travel.board import Node
from glovebox_tools.kit.travel.circuit import Component
from glovebox_tools.kit.travel.schematic import symbols
from glovebox_tools.kit.travel.schematic.symbols import at, effects, millimetres, node, stroke

# Quarter turns anticlockwise, and the axis to mirror in. The first four name the way from pin 1 to pin 2.
POSES = {
    **{way: (turns, "") for turns, way in enumerate(("down", "right", "up", "left"))},
    "plain": (0, ""),
    "flipped": (0, "x"),
    "mirrored": (0, "y"),
}
_LETTER = 0.48  # the width of one, near enough to place a field by


def identity(name: str) -> str:
    return str(uuid.uuid5(uuid.NAMESPACE_OID, f"glovebox {name}"))


def _posed(point: complex, pose: str) -> complex:
    turns, mirror = POSES[pose]
    point *= (-1j) ** turns
    return {"": point, "x": point.conjugate(), "y": -point.conjugate()}[mirror]


def _is_inside(point: complex, start: complex, end: complex) -> bool:
    along = (point - start) / (end - start)
    return not along.imag and 0 < along.real < 1


class Sheet:
    def __init__(self, name: str, first_mark: int) -> None:
        """Ground symbols and power flags are numbered from `first_mark`."""
        self.name = name
        self.instances: list[tuple[str, str, str]] = []  # each symbol's reference, value and footprint
        self._items: list[Node] = []
        self._drawings: dict[str, Node] = {}
        self._pins: dict[str, tuple[complex, complex, str]] = {}  # by such as "U1.3": place, way and net
        self._segments: list[tuple[complex, complex]] = []
        self._wired: set[str] = set()
        self._marks = count(first_mark)

    def place(self, each: Component, origin: complex, pose: str) -> None:
        """A part with two pins goes by its pin 1, and any other by its symbol's origin."""
        name = symbols.name_of(each)
        pins = {
            number: (_posed(end, pose), _posed(way, pose))
            for number, (end, way) in symbols.pins(name).items()
        }
        origin -= pins["1"][0] if len(pins) == 2 else 0
        for number, (end, way) in pins.items():
            self._pins[f"{each.ref}.{number}"] = origin + end, way, each.pads.get(number, "")
        part = each.part
        fields = {"Reference": each.ref, "Value": part.value, "Footprint": part.footprint, "Datasheet": ""}
        fields |= {"LCSC": part.lcsc, "Maker": part.maker, "Part": part.number} if part.lcsc else {}
        shown = self._captions(each, name, [way for _, way in pins.values()])
        self._symbol(name, origin, pose, fields, shown, bool(part.lcsc))

    @staticmethod
    def _captions(each: Component, name: str, ways: list[complex]) -> list[complex]:
        """Where the reference and the value go, from the symbol's origin."""
        if name.startswith(symbols.OURS):
            return [4.5 - 2.4j, 4.5 - 1.6j]
        if each.part is parts.BUTTON or len(ways) < 2:
            return [-2.3j if len(ways) == 1 else -1.5j]
        if each.part is parts.LED:
            return [3.2 + 2j, 4.2 + 2.8j]
        if not (1j in ways and -1j in ways):
            return [-3j, -2.2j] if len(ways) > 2 or each.ref[0] in "JB" else [-1.9j, -1.1j]
        side, gap = (-ways[0].real, 2.2) if len(ways) == 3 else (1, 1.1)  # away from a transistor's gate
        return [
            side * (gap + len(words) * _LETTER / 2) + y
            for words, y in ((each.ref, -0.4j), (each.part.value, 0.4j))
        ]

    def _symbol(
        self,
        name: str,
        origin: complex,
        pose: str,
        fields: dict[str, str],
        shown: list[complex],
        bought: bool,
    ) -> None:
        turns, mirror = POSES[pose]
        self._drawings[name] = symbols.drawing(name)
        self.instances.append((fields["Reference"], fields["Value"], fields.get("Footprint", "")))
        symbol = node("symbol", node("lib_id", name), at(origin, 90 * turns))
        symbol += [node("mirror", Symbol(mirror))] if mirror else []
        symbol += [node("unit", 1), node("in_bom", Symbol("yes" if bought else "no"))]
        symbol += [node("on_board", Symbol("yes")), node("uuid", identity(fields["Reference"]))]
        for number, (field, words) in enumerate(fields.items()):
            offset, style = (
                (shown[number], effects()) if number < len(shown) else (0, effects(Symbol("hide")))
            )
            symbol.append(
                node(
                    "property", field, words, node("id", number), at(origin + offset, 90 * (turns % 2)), style
                )
            )
        self._items.append(symbol)

    def _mark(self, name: str, place: complex, pose: str) -> None:
        prefix = "#FLG" if name == symbols.FLAG else "#PWR"
        fields = {"Reference": f"{prefix}{next(self._marks):04}", "Value": name.partition(":")[2]}
        self._symbol(name, place, pose, fields, [], False)

    def _label(self, net: str, place: complex, way: complex) -> None:
        """Where a net leaves off, to go on at every other label of that name."""
        if net == "GND":
            self._mark(symbols.GROUND, place, {1j: "down", 1: "right", -1j: "up", -1: "left"}[way])
        else:
            angle, end = (180, "right") if way == -1 else (0, "left")
            style = effects(node("justify", Symbol(end)))
            self._items.append(
                node("global_label", net, node("shape", Symbol("passive")), at(place, angle), style)
            )

    def wire(self, steps: str) -> None:
        """From step to step, across and then down.

        A step is a pin such as U1.3 or a place such as 20,14. At the last place, < or > puts the net's label
        and ! says that power comes from there. A wire with no such label has its net's name written along it.
        """
        tokens = steps.split()
        pins = [token for token in tokens if token in self._pins]
        net, path = self._pins[pins[0]][2], list[complex]()
        self._wired.update(pins)
        for token in tokens:
            if token in "<>":
                self._label(net, path[-1], -1 if token == "<" else 1)
            elif token == "!":
                self._mark(symbols.FLAG, path[-1], "plain")
            else:
                there = self._pins[token][0] if token in pins else complex(*map(float, token.split(",")))
                path += [complex(there.real, path[-1].imag), there] if path else [there]
        segments = [(start, end) for start, end in pairwise(path) if start != end]
        self._segments += segments
        if not {"<", ">"} & set(tokens) and net != "GND":
            longest = max(segments, key=lambda ends: abs((ends[1] - ends[0]).real))
            start = min(longest, key=lambda end: end.real) + 0.5
            self._items.append(
                node("label", net, at(start, 0), effects(node("justify", Symbol("left"), Symbol("bottom"))))
            )

    def frame(self, corner: complex, opposite: complex, title: str, note: str) -> None:
        corners = (
            corner,
            complex(opposite.real, corner.imag),
            opposite,
            complex(corner.real, opposite.imag),
            corner,
        )
        for ends in pairwise(corners):
            self._items.append(node("polyline", self._points(*ends), stroke(kind="dash")))
        for words, down, size in ((title, 0.6j, 2.2), (note, 2j, 1.27)):
            style = effects(node("justify", Symbol("left"), Symbol("top")), size=size)
            self._items.append(node("text", words, at(corner + 1 + down, 0), style))

    def refer_to(self, other: "Sheet", corner: complex, size: complex) -> None:
        fields = (
            ("Sheet name", other.name.title(), -0.6j),
            ("Sheet file", f"{other.name}.kicad_sch", size.imag * 1j + 0.6j),
        )
        sheet = node(
            "sheet",
            at(corner),
            node("size", *millimetres(size)),
            stroke(),
            node("uuid", identity(other.name)),
        )
        for number, (field, words, offset) in enumerate(fields):
            sheet.append(
                node(
                    "property",
                    field,
                    words,
                    node("id", number),
                    at(corner + size.real / 2 + offset, 0),
                    effects(),
                )
            )
        self._items.append(sheet)

    @staticmethod
    def _points(*places: complex) -> Node:
        return node("pts", *(node("xy", *millimetres(place)) for place in places))

    def finish(self) -> list[Node]:
        """All that the sheet holds, once each pin with no wire has its label, its ground or its cross."""
        for pin, (end, way, net) in self._pins.items():
            if not net:
                self._items.append(node("no_connect", at(end)))
            elif pin not in self._wired:
                stub = end + way if way.imag and net != "GND" else end
                self._segments += [(end, stub)] if stub != end else []
                self._label(net, stub, way)
        return [node("lib_symbols", *self._drawings.values()), *self._items, *self._wires()]

    def _wires(self) -> Iterator[Node]:
        """Each cut where another ends on it, with a dot wherever three things meet."""
        ends = list(dict.fromkeys(end for segment in self._segments for end in segment))
        pieces: dict[frozenset[complex], tuple[complex, complex]] = {}
        for start, end in self._segments:
            stops = sorted(
                (stop for stop in ends if _is_inside(stop, start, end)), key=lambda stop: abs(stop - start)
            )
            pieces |= {frozenset(piece): piece for piece in pairwise((start, *stops, end))}
        yield from (node("wire", self._points(*piece), stroke()) for piece in pieces.values())
        meetings = Counter(end for piece in pieces.values() for end in piece)
        meetings.update(end for end, _, _ in self._pins.values())
        yield from (node("junction", at(place)) for place, number in meetings.items() if number > 2)
