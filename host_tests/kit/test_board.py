"""Follows the nets of the shipped board file, and has KiCad check its copper."""

import re
import shutil

import pytest

from glovebox_firmware import buttons, pins
from glovebox_firmware.ports.neopixels import place
from glovebox_firmware.saves.settings import Settings
from glovebox_tools.kit.circuit import HEADER, gpio_pin
from glovebox_tools.kit.travel import arrangement, kicad, parts, schematic, steps
from kit.shipped import BOARD, PCB


def gpio(board, number):
    return board.pico_pad(gpio_pin(number)).net


def on(board, net, part, pin):
    """The one part of a kind with that pin on a net."""
    (found,) = [each for each in board.of(part) if each.pad(pin).net == net]
    return found


def resistors(board, net):
    """The ohms from a net to each other net."""
    return {
        far.net: float(each.part.value.replace("k", "e3").replace("M", "e6"))
        for ref, each in board.footprints.items()
        if ref[0] == "R"
        for near, far in (each.pads, each.pads[::-1])
        if near.net == net
    }


def test_kicad_finds_no_rule_broken_and_nothing_unconnected(with_kicad):
    assert kicad.violations(BOARD) == []


def test_kicad_finds_a_cut_track_and_a_thin_one(with_kicad, tmp_path):
    shutil.copy(BOARD.with_suffix(".kicad_pro"), tmp_path)
    text = BOARD.read_text("utf-8")
    net = re.search(r'\(net (\d+) "DIN40"', text)[1]
    text = re.sub(rf"  \(segment .*\(net {net}\).*\n", "", text, count=1)
    (tmp_path / BOARD.name).write_text(text.replace("(width 0.34) (layer", "(width 0.15) (layer", 1), "utf-8")
    kinds = {found.partition(":")[0] for found in kicad.violations(tmp_path / BOARD.name)}
    assert kinds >= {"[unconnected_items]", "[track_width]"}


def test_the_shipped_board_was_made_from_this_design():
    assert kicad.stamp() in BOARD.read_text("utf-8"), "run: glovebox kit --only board"


def test_the_shipped_lists_and_pictures_were_made_from_the_board(board):
    assert [name for name, made in steps.papers(board).items() if made != (PCB / name).read_bytes()] == []


def test_the_data_runs_from_the_firmwares_pin_through_every_led_in_its_default_order(board):
    shifter = on(board, gpio(board, pins.LED_DATA), parts.SHIFTER, "A")
    assert shifter.pad("OE").net == shifter.pad("GND").net == "GND"
    (net,) = resistors(board, shifter.pad("Y").net)
    chain = []
    while net:
        chain.append(on(board, net, parts.LED, "DIN"))
        net = chain[-1].pad("DOUT").net
    left, top = chain[0].at
    assert [
        place(Settings(), round((x - left) / 10), round((y - top) / 10)) for x, y in (led.at for led in chain)
    ] == [*range(81)]
    supply = on(board, gpio(board, pins.LED_POWER), parts.BOOST, "EN").pad("VOUT").net
    assert {(led.pad("VDD").net, led.pad("GND").net) for led in chain} == {(supply, "GND")}
    assert shifter.pad("VCC").net == supply, "or its output would feed the LEDs when they are off"


def test_every_led_has_a_capacitor_of_its_own(board):
    for led in board.of(parts.LED):
        supply = led.pad("VDD")
        near = [each for each in board.of(parts.C100N) if abs(complex(*each.at) - complex(*supply.at)) < 2.5]
        assert [[pad.net for pad in each.pads] for each in near] == [[supply.net, "GND"]]


def test_each_button_grounds_its_pin_and_lies_as_in_the_simulator(board):
    found = {
        name: on(board, gpio(board, number), parts.BUTTON, "1")
        for name, number in zip(buttons.NAMES, pins.BUTTONS, strict=True)
    }
    assert {button.pad("2").net for button in found.values()} == {"GND"}
    x, y = ({name: button.at[axis] for name, button in found.items()} for axis in (0, 1))
    assert sorted("123456", key=x.get) == [*"123456"]
    assert x["left"] < x["down"] == x["up"] < x["right"] < x["back"] < x["ok"]
    assert y["1"] == y["6"] < y["up"] < y["ok"] == y["back"] < y["left"] == y["down"] == y["right"]


def test_the_screen_is_on_the_firmwares_pins(board):
    (header,) = board.of(parts.SCREEN)
    assert header.pad("SDA").net == gpio(board, pins.OLED_SDA)
    assert header.pad("SCL").net == gpio(board, pins.OLED_SCL)
    assert list(resistors(board, gpio(board, pins.OLED_RESET))) == [header.pad("RES").net]
    assert [pad.at for pad in header.pads] == sorted(pad.at for pad in header.pads)


@pytest.mark.parametrize(("shared_axis", "first_pin"), [(1, "ground"), (0, "supply")], ids=["=", "||"])
def test_the_jumpers_do_what_the_board_says(board, shared_axis, first_pin):
    (header,), (jumpers,) = board.of(parts.SCREEN), board.of(parts.JUMPERS)
    rails = {"ground": "GND", "supply": on(board, "3V3", parts.LIMITER, "IN").pad("OUT").net}
    joined = {
        one.net: other.net
        for one in jumpers.pads
        for other in jumpers.pads
        if one is not other and one.at[shared_axis] == other.at[shared_axis]
    }
    assert joined[header.pad("1").net] == rails.pop(first_pin)
    assert [joined[header.pad("2").net]] == list(rails.values())


def test_the_strap_and_the_gauges_are_what_the_firmware_expects(board):
    assert gpio(board, pins.TRAVEL_STRAP) == "GND"
    switched = on(board, board.of(parts.SLIDER)[0].pad("COM").net, parts.LIMITER, "EN").pad("OUT").net
    for number, rail in ((pins.CELLS_SENSE, switched), (pins.USB_SENSE, board.pico_pad(40).net)):
        assert resistors(board, gpio(board, number)) == {rail: 10_000, "GND": 10_000}


@pytest.mark.parametrize("number", [pins.LED_POWER, pins.LED_DATA])
def test_pull_downs_beat_the_rp2350s_leak(board, number):
    assert resistors(board, gpio(board, number))["GND"] <= 8200


def test_the_sockets_fit_a_pico_and_not_its_mirror_image(board):
    def seen_from_behind(pin):
        x, y = board.pico_pad(pin).at
        return complex(-x, y)

    assert board.footprints["J1"].back and board.footprints["J2"].back
    # Looking at a Pico's chips with USB at the top, pins run down the left side and up the right.
    down = (seen_from_behind(2) - seen_from_behind(1)) / 1j
    for pin in range(1, 41):
        wanted = complex(0, pin - 1) if pin <= 20 else complex(7, 40 - pin)
        assert (seen_from_behind(pin) - seen_from_behind(1)) / down == pytest.approx(wanted)
    assert abs(down) == pytest.approx(2.54)
    assert {board.pico_pad(pin).net for pin, name in enumerate(HEADER, 1) if "GND" in name} == {"GND"}


def test_the_schematic_draws_every_part_that_its_notes_do_not_cover(board):
    left_out = set(board.footprints) - set(arrangement.PLACES)
    repeated = {f"D{number}" for number in range(3, 81)} | {f"C{number}" for number in range(102, 182)}
    assert {ref for ref in left_out - repeated if ref[0] != "H"} == {"J1", "J2", "TP1", "TP2", "TP3"}


def test_the_schematic_cannot_join_two_nets(board):
    with pytest.raises(ValueError, match="too many values"):
        schematic.sheet(board).wire(["F1.1", "F1.2"])
