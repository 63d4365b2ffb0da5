"""The power path in ngspice, with the heaviest load that the firmware allows."""

import shutil
from dataclasses import replace
from functools import cache

import pytest

from glovebox_firmware import supply
from glovebox_firmware.ports import power as budget
from glovebox_tools.kit.travel import battery, cells, parts, power
from glovebox_tools.kit.travel.power import END, LEDS_ON, LIT, PULSE, SCENARIOS, START

RUNNING = [
    name
    for name, scenario in SCENARIOS.items()
    if (scenario.usb or (scenario.switch and scenario.cells[0] > 3)) and not scenario.short and scenario.light
]


@pytest.fixture(scope="module")
def run(need, board):
    need(shutil.which("ngspice"), "the ngspice program")
    return cache(lambda name: power.under_firmware(board, SCENARIOS[name])[0])


@pytest.mark.parametrize("name", RUNNING)
def test_the_pico_and_the_leds_stay_within_their_ratings(run, name):
    trace = run(name)
    assert trace.between("3V3", START + 0.005).min() > 3.2
    assert 1.8 < trace.between("VSYS", START + 0.005).min() <= trace.between("VSYS").max() < 5.5
    lit = trace.between("LED_VDD", LEDS_ON + 0.002)
    assert 3.7 < lit.min() <= lit.max() < 5.3 or (
        SCENARIOS[name].cells == power.NEARLY_FLAT and lit.max() < 0.1
    )
    assert trace.between("LED_VDD", 0, LEDS_ON - 0.001).max() < 0.1


@pytest.mark.parametrize("name", SCENARIOS)
def test_the_cells_are_never_charged_or_overloaded_and_the_gauges_stay_in_range(run, name):
    trace = run(name)
    assert trace.settled("cells") > -1e-6
    returned = trace.between("cells", START).clip(max=0).mean() * (END - START)
    assert returned > -1e-6, "coulombs"
    assert trace.between("cells").max() < 1
    for gauge in ("CELLS_SENSE", "USB_SENSE"):
        assert -0.3 < trace.between(gauge).min() <= trace.between(gauge).max() < 3.3


@pytest.mark.parametrize("name", ["USB alone", "USB and fresh cells", "USB and nearly flat cells"])
def test_usb_takes_the_whole_load_and_is_seen(run, name):
    trace = run(name)
    assert 0.3 < trace.settled("usb") < budget.SUPPLY_MA / 1000
    assert trace.settled("cells") < 0.001
    assert 2000 * trace.settled("USB_SENSE") > supply.USB_MV


@pytest.mark.parametrize("name", ["Fresh cells", "The same, then USB pulled out"])
def test_on_cells_the_gauges_read_half_the_cells_and_no_usb(run, name):
    trace = run(name)
    assert trace.settled("CELLS_SENSE") == pytest.approx(trace.settled("SWITCHED") / 2, rel=0.01)
    assert trace.settled("USB_SENSE") < 0.1


@pytest.mark.parametrize(
    ("name", "label", "lit"),
    [
        ("Half-used cells", "Alkaline 20%", True),
        ("Nearly flat cells", "Alkaline 0%", False),
        ("Full NiMH", "NiMH 100%", True),
        ("Nearly flat NiMH", "NiMH 20%", True),
    ],
)
def test_the_firmwares_limits_keep_the_cells_where_it_can_still_save(run, board, name, label, lit):
    trace, watch = power.under_firmware(board, SCENARIOS[name])
    assert (watch.label, trace.settled("LED_VDD") > 4) == (label, lit)
    assert 2000 * trace.settled("CELLS_SENSE") > supply.FLAT_MV > supply.WRITE_MV


@pytest.mark.parametrize("name", ["It switches itself off", "The same on nearly flat cells"])
def test_a_pulse_switches_it_off_for_good_and_the_cells_then_last_a_year(run, name):
    trace = run(name)
    assert trace.between("3V3", PULSE[0] - 0.005, PULSE[0] - 0.001).min() > 3.2
    assert trace.between("ON", PULSE[0] + 0.001).max() < 0.1 and trace.settled("3V3") < 0.1
    assert 0 < trace.settled("cells") < cells.ALKALINE.mah / 1000 / (365 * 24)


def test_sliding_it_off_and_on_starts_it_again_and_keeps_u1s_pin_in_range(run):
    trace = run("The same, then slid off and on")
    assert trace.between("ON", PULSE[0] + 0.001, PULSE[1]).max() < 0.1
    assert trace.settled("3V3") > 3.2 and trace.between("ON").min() > -0.3


def test_a_buzzer_pin_that_is_stuck_high_draws_next_to_nothing(run):
    assert 1e-6 < run("The buzzer's pin stuck high").settled("buzzer") < 5e-6


def test_the_board_outlasts_the_point_at_which_the_firmware_stops(run, board):
    trace = power.simulate(board, replace(SCENARIOS["Nearly flat cells"], light=supply.LEAST_LIGHT))
    assert 1000 * trace.between("SWITCHED", LIT + 0.01).max() < supply.FLAT_MV
    assert trace.settled("LED_VDD") == pytest.approx(battery.LED_VOLTS, abs=0.03)


@pytest.mark.parametrize(
    "name", [name for name in SCENARIOS if "cell" in name and "reversed" in name] + ["Switched off"]
)
def test_nothing_flows_when_it_is_off_or_a_cell_is_reversed(run, name):
    assert abs(run(name).settled("cells")) < 25e-6


def test_the_leds_supply_is_cut_until_the_firmware_asks_for_it(run):
    assert run("LEDs switched off").between("LED_VDD").max() < 0.1


def test_a_reversed_screen_gets_short_weak_pulses(run):
    trace = run("Screen's pins reversed")
    assert 0.2 < trace.between("screen").max() < 0.3
    assert trace.settled("screen") < 0.08


def test_it_is_the_board_that_is_simulated(run, board):
    """With Q1's source and drain swapped, a reversed pack gets through."""
    guard = board.footprints["Q1"]
    gate, source, drain = guard.pads
    swapped = replace(guard, pads=[gate, replace(source, net=drain.net), replace(drain, net=source.net)])
    faulty = replace(board, footprints={**board.footprints, "Q1": swapped})
    assert guard.part is parts.P_FET
    assert power.simulate(faulty, SCENARIOS["All cells reversed"]).settled("cells") < -25e-6
