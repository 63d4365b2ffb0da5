"""The shipped diagram and guide, read as a builder would, against the firmware."""

import re
from collections import defaultdict
from xml.etree import ElementTree

import pytest

from glovebox_firmware import buttons, pins
from glovebox_firmware.ports import power
from glovebox_tools.kit import dimensions, drawings, guide, schematic
from kit.shipped import GUIDE, HARDWARE, SOURCE

# The Pico's pinout, stated apart from the generator's: GPIO to physical pin.
PHYSICAL = dict(
    enumerate((1, 2, 4, 5, 6, 7, 9, 10, 11, 12, 14, 15, 16, 17, 19, 20, 21, 22, 24, 25, 26, 27, 29))
)
GROUNDS = {3, 8, 13, 18, 23, 28, 33, 38}


def guide_rows():
    """From, to and with, for each row of the guide's wiring tables."""
    rows = re.findall(
        r"^\| (.+?) \| (.+?) \| (\w+ wire|\*\*[RC]\d\*\*) \|", GUIDE.read_text("utf-8"), re.MULTILINE
    )
    return [(start, end, what.strip("*")) for start, end, what in rows]


def strip_of(place):
    """The breadboard's metal strip under a hole."""
    hole = re.fullmatch(r"([a-j])(\d+)", place)
    return (hole[1] < "f", int(hole[2])) if hole else place


@pytest.fixture(scope="module")
def net():
    """net(name) is everything that wires alone join to it, with the chips placed as the guide says."""
    links = [(f"pico {pin}", f"c{pin}" if pin <= 20 else f"h{41 - pin}") for pin in range(1, 41)]
    links += [(f"chip {pin}", f"e{22 + pin}" if pin <= 7 else f"f{37 - pin}") for pin in range(1, 15)]
    links += [(f"pico {pin}", "pico 3") for pin in GROUNDS]
    for start, end, what in guide_rows():
        links += (
            [(start, end)] if what.endswith("wire") else [(start, f"{what} first"), (end, f"{what} second")]
        )
    joined = defaultdict(set)
    for ends in links:
        merged = {place for end in map(strip_of, ends) for place in (end, *joined[end])}
        joined.update(dict.fromkeys(merged, merged))
    return lambda name: {place for place in joined[name] if isinstance(place, str) and "rail" not in place}


def test_following_the_guide_joins_each_signal_to_its_firmware_pin_and_nothing_else(net):
    signals = {f"button {name.upper()}": gpio for name, gpio in zip(buttons.NAMES, pins.BUTTONS, strict=True)}
    signals |= {"OLED SDA": pins.OLED_SDA, "OLED SCL": pins.OLED_SCL, "chip 2": pins.LED_DATA}
    for name, gpio in signals.items():
        assert net(name) == {name, f"pico {PHYSICAL[gpio]}"}


def test_following_the_guide_powers_every_part_without_a_short(net):
    assert net("pico 40") == {"pico 40", "chip 14", "matrix 5V", "C1 first", "C2 first"}
    assert net("pico 36") == {"pico 36", "OLED VCC"}
    assert net("pico 3") == {
        *(f"pico {pin}" for pin in GROUNDS),
        *(f"chip {pin}" for pin in (1, 4, 5, 7, 9, 10, 12, 13)),
        *("OLED GND", "matrix GND", "button ground", "buzzer GND", "C1 second", "C2 second"),
    }


def test_the_data_reaches_the_matrix_through_the_resistor(net):
    assert net("chip 3") == {"chip 3", "R1 first"}
    assert net("matrix DIN") == {"matrix DIN", "R1 second"}


def test_no_hole_is_used_twice_or_lies_under_a_chip():
    holes = [place for row in guide_rows() for place in row[:2] if strip_of(place) != place]
    assert len(holes) == len(set(holes)) > 30
    assert not [hole for hole in holes if hole[0] in ("cdefgh" if int(hole[1:]) <= 20 else "ef")]


def test_the_diagram_shows_each_signal_level_with_its_physical_pin():
    labels = [
        ("".join(text.itertext()), float(text.get("x")), float(text.get("y")))
        for text in ElementTree.parse(HARDWARE / "wiring.svg").iterfind(".//{*}text")
    ]

    def leftmost(words):
        return min((x, y) for label, x, y in labels if label == words)

    signals = {f"button {name.upper()}": gpio for name, gpio in zip(buttons.NAMES, pins.BUTTONS, strict=True)}
    signals |= {"SDA": pins.OLED_SDA, "SCL": pins.OLED_SCL, "LED data": pins.LED_DATA}
    row_height = abs(leftmost("GP0")[1] - leftmost("GP1")[1])
    for name, gpio in signals.items():
        (x, y), (pin_x, pin_y) = leftmost(name), leftmost(f"GP{gpio}")
        assert abs(y - pin_y) < row_height / 2, name
        assert (x < pin_x) == (PHYSICAL[gpio] <= 20), name
        assert abs(leftmost(str(PHYSICAL[gpio]))[1] - pin_y) < row_height / 2, name


def test_the_shipped_drawings_are_up_to_date():
    made = drawings.files(dimensions.read(SOURCE))
    shipped = {
        path.relative_to(HARDWARE).as_posix()
        for kind in ("svg", "pdf")
        for path in HARDWARE.rglob(f"*.{kind}")
        if path.parent.name != "pcb"
    }
    assert shipped == set(made)
    stale = [name for name, content in made.items() if (HARDWARE / name).read_bytes() != content]
    assert not stale, "run: glovebox kit --only drawings"


def test_the_guides_tables_are_up_to_date():
    text = GUIDE.read_text("utf-8")
    assert guide.refreshed(text, guide.tables()) == text, (
        "run: glovebox kit --only drawings --guide docs/getting-a-box/building.md"
    )


@pytest.mark.parametrize(
    ("module", "name", "value"),
    [
        (pins, "LED_DATA", 3),
        (pins, "OLED_SDA", 0),
        (pins, "OLED_SCL", 1),
        (pins, "BUTTONS", pins.BUTTONS[::-1]),
        (power, "SUPPLY_MA", 900),
        (power, "OLED_MA", 30),
    ],
)
def test_a_firmware_change_makes_the_diagram_and_the_guide_stale(monkeypatch, module, name, value):
    monkeypatch.setattr(module, name, value)
    text = GUIDE.read_text("utf-8")
    assert guide.refreshed(text, guide.tables()) != text
    assert schematic.svg().encode() != (HARDWARE / "wiring.svg").read_bytes()


def test_the_guides_budget_is_the_limiters_and_fits_the_port():
    text = GUIDE.read_text("utf-8")
    limits = re.search(r"bytes add up to \| (\d+) \| (\d+) \|", text).groups()
    for leds, limit in zip((81, 256), map(int, limits), strict=True):
        assert limit == power.light_limit(leds)
        assert (
            power.PICO_MA + power.OLED_MA + leds * power.DARK_LED_MA + limit * power.CHANNEL_MA / 255 <= 500
        )
