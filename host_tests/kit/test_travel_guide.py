import re
from dataclasses import replace

import pytest

from glovebox_engine import catalog
from glovebox_tools.kit.travel import battery, cells, figures
from kit.shipped import TRAVEL_GUIDE

TEXT = TRAVEL_GUIDE.read_text("utf-8")


@pytest.mark.parametrize("table", [figures.cost, figures.orientation])
def test_the_tables_are_the_boards(board, table):
    assert table(board) in TEXT, (
        "run: glovebox kit --only travel-case --travel-guide docs/getting-a-box/travel.md"
    )


def test_the_builders_parts_add_up():
    *prices, total = re.findall(r"^\|.*\| \**\$(\d+\.\d\d)\** \|$", TEXT, re.MULTILINE)
    assert len(prices) > 5
    assert sum(map(float, prices)) == pytest.approx(float(total))


def test_the_current_is_the_sum_of_the_loads():
    # 40.5 + 12 mA at 4.1 V, 56.5 mA at 3.3 V and 125 mW, through their converters, make 576 mW.
    assert battery.milliwatts(battery.Picture(255, 0.5), battery.LIKELY) == pytest.approx(576, abs=0.5)


USUAL = [battery.Picture(light, 0.3) for light in (900, 1300, 1750, 2200)]
# Meshtastic's tables for one cell, which the firmware's gauge was not made from.
OTHERS = (
    (cells.ALKALINE, (1.0, 1.1, 1.15, 1.19, 1.23, 1.25, 1.28, 1.3, 1.35, 1.4, 1.58)),
    (cells.NIMH, (1.0, 1.15, 1.21, 1.23, 1.24, 1.25, 1.26, 1.27, 1.28, 1.3, 1.4)),
)


@pytest.mark.parametrize(("pack", "volts"), OTHERS, ids=cells.KINDS)
def test_the_gauge_and_the_warning_follow_the_time_that_is_left(pack, volts):
    for each in (pack, replace(pack, loaded=tuple(3 * cell for cell in volts))):
        life = battery.life(USUAL, each, battery.LIKELY)
        assert life.gauge == sorted(life.gauge, reverse=True)
        assert set(life.gauge) == {100, 80, 60, 40, 20, 0} and life.gauge_error < 15
        assert 0.8 < life.bright / len(life.gauge) < 0.95
        assert life.hours * life.milliamps > 0.9 * pack.mah


@pytest.mark.parametrize("misread", [0.98, 1.02])
@pytest.mark.parametrize("kind", cells.KINDS)
def test_a_pico_that_misreads_by_2_percent_still_warns_in_good_time(kind, misread):
    pack = cells.KINDS[kind]
    life = battery.life(
        USUAL, replace(pack, loaded=tuple(misread * volts for volts in pack.loaded)), battery.LIKELY
    )
    assert life.gauge[0] == 100 and 0.5 < life.hours - life.bright / 3600 < life.hours / 4


@pytest.mark.parametrize("name", catalog.NAMES)
def test_battery_life_is_taken_from_a_game_in_play(name):
    frames = list(battery.turns(name, 0))
    assert len({each.wire for each in frames}) > len(frames) / 2 > 4
    assert all(0 < battery.Picture.of(each).lit < 1 for each in frames)
