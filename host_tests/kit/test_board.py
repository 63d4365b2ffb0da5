"""Follows the nets of the shipped board file, and has KiCad check its copper."""

import json
import re
import shutil

import pytest

from glovebox_firmware import buttons, pins
from glovebox_firmware.ports.neopixels import place
from glovebox_firmware.saves.settings import Settings
from glovebox_tools.errors import UserError
from glovebox_tools.kit.circuit import HEADER, gpio_pin
from glovebox_tools.kit.travel import board as reader
from glovebox_tools.kit.travel import kicad, layout, parts, steps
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
    assert header.pad("VCC").net == on(board, "3V3", parts.LIMITER, "IN").pad("OUT").net
    assert header.pad("GND").net == "GND"


def test_the_buzzer_is_on_gp18_with_no_way_for_a_steady_current(board):
    (buzzer,) = board.of(parts.BUZZER)
    assert resistors(board, gpio(board, 18)) == {buzzer.pad("1").net: 330}
    assert resistors(board, buzzer.pad("1").net)["GND"] >= 1e6


def test_the_firmwares_pin_pulls_down_what_the_slider_raises(board):
    enable = on(board, gpio(board, pins.POWER_OFF), parts.N_FET, "G").pad("D").net
    assert enable == board.footprints["U1"].pad("EN").net
    assert list(resistors(board, board.of(parts.SLIDER)[0].pad("COM").net)) == [enable]


def test_the_test_points_are_what_the_guide_says(board):
    first, shifter = board.footprints["D1"], board.footprints["U3"]
    assert {each.ref: each.pad("1").net for each in board.of(parts.TEST_POINT)} == {
        "TP1": board.footprints["U1"].pad("OUT").net,
        "TP2": first.pad("VDD").net,
        "TP3": "GND",
        "TP4": next(iter(resistors(board, shifter.pad("Y").net))),
        "TP5": board.of(parts.SCREEN)[0].pad("VCC").net,
    }


def test_the_strap_and_the_gauges_are_what_the_firmware_expects(board):
    assert gpio(board, pins.TRAVEL_STRAP) == "GND"
    switched = board.footprints["U1"].pad("OUT").net
    for number, rail in ((pins.CELLS_SENSE, switched), (pins.USB_SENSE, board.pico_pad(40).net)):
        assert resistors(board, gpio(board, number)) == {rail: 10_000, "GND": 10_000}


@pytest.mark.parametrize("number", [pins.LED_POWER, pins.LED_DATA, pins.POWER_OFF])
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


def test_the_machines_have_their_edges_and_their_fiducials(board):
    for x, y, width, height in (
        (*pad.at, *pad.size) for each in board.footprints.values() for pad in each.pads if not pad.drill
    ):
        assert min(y, layout.HEIGHT - y) - height / 2 >= 5 and min(x, layout.WIDTH - x) - width / 2 >= 2.5
    first, second, third = (complex(*each.at) for each in board.of(parts.FIDUCIAL))
    assert abs(((second - first).conjugate() * (third - first)).imag) > layout.WIDTH * layout.HEIGHT / 2


def test_every_part_has_its_reference_printed_and_both_sides_have_the_revision(board):
    text = BOARD.read_text("utf-8")
    printed = re.findall(r'\(fp_text reference "(\w+)".*\(layer "[FB].SilkS"\)\n', text)
    assert {ref for ref, each in board.footprints.items() if each.part.lcsc} <= set(printed)
    assert sorted(re.findall(r'\(gr_text "GLOVEBOX REV 2".*\(layer "([FB]).SilkS"', text)) == ["B", "F"]


def test_a_part_that_the_kit_does_not_know_is_named(tmp_path):
    changed = tmp_path / BOARD.name
    changed.write_text(BOARD.read_text("utf-8").replace('value "27k"', 'value "33k"'), "utf-8")
    with pytest.raises(UserError, match="R2 is a '33k'"):
        reader.read(changed)


def test_the_parts_page_shows_this_board(board):
    page = (PCB / "parts.html").read_text("utf-8")
    shown = json.JSONDecoder().raw_decode(page.partition("var pcbdata = ")[2])[0]
    drawn = {each["ref"]: sorted(pad.get("net", "") for pad in each["pads"]) for each in shown["footprints"]}
    assert drawn == {ref: sorted(pad.net for pad in each.pads) for ref, each in board.footprints.items()}
    listed = {ref: shown["bom"]["fields"][str(at)][-1] for row in shown["bom"]["both"] for ref, at in row}
    assert listed == {ref: each.part.lcsc for ref, each in board.footprints.items() if each.part.lcsc}
