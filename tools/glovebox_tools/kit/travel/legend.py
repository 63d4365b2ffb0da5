"""What is printed on the board. What the builder plugs in or measures is all on the back."""

from collections.abc import Iterator
from dataclasses import dataclass

from glovebox_tools.kit.circuit import HEADER
from glovebox_tools.kit.travel import circuit, layout, parts
from glovebox_tools.kit.travel.layout import Point

# The holes of the Pico's sockets that the guide's first check puts a wire into.
_TEST_HOLES = ("VSYS", "LED_POWER", "LED_DATA", "POWER_OFF", "BUZZER")


@dataclass(frozen=True)
class Label:
    words: str
    at: Point
    size: float = 1.2
    back: bool = False
    turn: int = 0


def labels() -> Iterator[Label]:
    for number, (column, row) in enumerate(zip(layout.COLUMN_NAMES, layout.ROW_NAMES, strict=True)):
        yield Label(column, layout.cell(number, 8.9), 2.5)
        yield Label(row, layout.cell(-0.85, number), 2.5)
    for name, (x, y) in layout.KEYS.items():
        yield Label(name.upper(), (x, y + 4.6), 1.5)
    yield Label(f"GLOVEBOX REV {layout.REVISION}", (160, 98), 2.5)
    for number, name in enumerate(parts.SCREEN.pins):
        yield Label(name, (122 + 2 * number, 8.6), 1, True, 90)
    for pin in map(circuit.pico_nets().index, _TEST_HOLES):
        x, y = layout.pico_pin(pin + 1)
        yield Label(HEADER[pin], (x, y + (4.4 if y < layout.PICO_PIN_1[1] else -4.4)), 1, True, 90)
    for words, at, size in (
        (f"GLOVEBOX REV {layout.REVISION}", (150, 92), 2.5),
        ("SCREEN", (115.5, 3.4), 1),
        ("+ RED", (162.5, 71.3), 1.2),
        ("- BLACK", (148.5, 71.3), 1.2),
        ("ON", (182.8, 62.5), 1),
        ("CELLS", (171.5, 8.66), 1),
        ("LEDS", (110, 23), 1),
        ("GND", (120, 17.5), 1),
        ("DATA", (109.6, 11), 1),
        ("3.3 V", (138.6, 11.3), 1),
        ("PICO, CHIPS OUTWARD", (167, 26), 1.2),
        ("USB", (185, 26.5), 2),
        ("1", (187.5, 37.8), 1.2),
        ("ANTENNA", (142.4, 26), 1),
        ("3 x AA HOLDER, ON ITS PRINTED LINER\nALKALINE OR NiMH. NO LITHIUM", layout.HOLDER_AT, 1.4),
    ):
        yield Label(words, at, size, True)


def back_lines() -> Iterator[tuple[Point, Point]]:
    """The battery holder's four corners."""
    for across in (-1, 1):
        for down in (-1, 1):
            x = layout.HOLDER_AT[0] + across * (layout.HOLDER[0] / 2 + 0.3)
            y = layout.HOLDER_AT[1] + down * (layout.HOLDER[1] / 2 + 0.3)
            yield (x, y), (x - 6 * across, y)
            yield (x, y), (x, y - 6 * down)
