"""The app on the travel board, over fake pins."""

import pytest

from glovebox_firmware import pins, supply
from glovebox_firmware.app import OFF_MS, SLEEP_MS, App
from glovebox_firmware.buttons import BACK, DOWN, OK, RIGHT
from glovebox_firmware.draw.colours import WHITE
from glovebox_firmware.draw.oled import columns, inverse
from glovebox_firmware.saves.store import LOW_POWER
from glovebox_tools.emulator.oled import Oled


class Box:
    def __init__(self, make_bench, cells_mv=4500, oled=None):
        self.bench = make_bench(oled or Oled("ssd1309"), cells_mv=cells_mv)
        self.app = App(self.bench.start())
        self.run(1)

    def run(self, seconds):
        for _ in range(2 * seconds):
            self.app.step()
            self.bench.us += 500_000

    def press(self, button=OK):
        self.bench.wiggle(button, 20, 20)
        self.run(1)

    def leave(self, ms):
        self.bench.us += ms * 1000
        self.run(2)

    def choose(self, label):
        while self.app.screen.entries[self.app.screen.at].label != label:
            self.press(DOWN)

    def measure(self, cells_mv, usb_mv=0, seconds=20):
        self.bench.millivolts = {pins.CELLS_SENSE: cells_mv, pins.USB_SENSE: usb_mv}
        self.run(seconds)

    def shows(self, text):
        return any(strip in self.bench.oled.picture() for strip in (columns(text), inverse(columns(text))))

    def brightest(self):
        self.app.display.cells[:] = bytes([WHITE]) * 81
        self.app.display.flush()
        return sum(self.bench.frames[-1][1])

    @property
    def cut_off(self):
        return pins.POWER_OFF in self.bench.raised

    @property
    def leds_powered(self):
        return bool(self.bench.driven[pins.LED_POWER])


@pytest.mark.parametrize(("nimh", "low", "halfway"), [(0, 3280, 3140), (1, 3480, 3240)])
def test_the_light_limit_falls_only_once_the_cells_are_low(nimh, low, halfway):
    limits = [supply.light_limit(millivolts, nimh) for millivolts in (4800, low, halfway, 3000, 2999)]
    assert limits == [2200, 2200, 1450, 700, 0]


def test_a_breadboard_has_no_supply_and_touches_no_extra_pin(bench):
    assert bench.port.supply is None
    assert not {pins.LED_POWER, pins.OLED_RESET, pins.POWER_OFF} & set(bench.driven)


@pytest.mark.parametrize("oled", [("ssd1309", True), ("ssd1309", False), ("ssd1306", True)], ids=str)
def test_it_starts_without_a_question_about_wiring(make_bench, oled):
    box = Box(make_bench, oled=Oled(oled[0], acknowledges=oled[1]))
    assert box.bench.oled.picture() == b"".join(box.app.display.oled.pages)
    assert box.bench.oled.contrast == 0x7F
    assert not box.shows("upright")
    box.press()
    assert box.shows("Alkaline 100%")
    assert {len(frame) for _, frame, _ in box.bench.frames} == {243}


def test_another_builds_matrix_settings_do_not_apply(make_bench):
    box = Box(make_bench)
    box.press()
    before = box.bench.frames[-1][1]
    box.app.settings.corner = box.app.settings.rgbw = box.app.settings.order = 1
    box.app.display.use(box.app.settings)
    box.run(1)
    assert box.bench.frames[-1][1] == before


def test_the_cells_run_down_and_usb_comes(make_bench):
    box = Box(make_bench)
    box.press()
    assert 1900 < box.brightest() <= 2200
    box.measure(3540)
    assert box.shows("Alkaline 40%") and 1900 < box.brightest() <= 2200
    box.measure(3130)
    assert box.shows("cells are low")
    box.press()
    box.measure(3700)  # a rebound
    assert box.shows("Alkaline 20%") and 1200 < box.brightest() <= 1450
    box.measure(2950)
    sent = len(box.bench.frames)
    assert box.shows("cells are flat") and not box.leds_powered
    box.measure(3250)
    box.press()
    assert len(box.bench.frames) == sent
    box.measure(0, usb_mv=5000)
    box.press(BACK)  # which ends the demonstration
    assert box.shows("USB") and box.leds_powered and any(box.bench.frames[-1][1])


def test_nimh_cells_read_full_and_keep_their_light_once_the_box_is_told_of_them(make_bench):
    box = Box(make_bench, 3800)
    box.press(DOWN)
    assert box.shows("NiMH 100%")
    box.measure(3570)
    assert box.shows("NiMH 40%") and box.brightest() > 1900
    box.app = App(box.bench.port)
    box.measure(3450)
    assert box.shows("cells are low")


def test_the_kind_of_cell_is_a_setting_that_only_the_travel_board_has(make_bench):
    box = Box(make_bench, 3750)
    box.press()
    assert box.shows("Alkaline 60%")
    box.choose("Settings")
    box.press()
    box.choose("Cells")
    box.press(RIGHT)
    assert box.bench.port.supply.label == "NiMH 100%"
    box.bench.port.supply = None
    assert "Cells" not in [entry.label for entry in type(box.app.screen)(box.app).entries]


def test_left_alone_on_cells_it_switches_itself_off(make_bench):
    box = Box(make_bench)
    box.press()
    box.leave(OFF_MS - 10_000)
    assert not box.cut_off
    box.leave(10_000)
    assert box.cut_off and not box.bench.driven[pins.POWER_OFF]
    box.press()  # revision 1 is still running
    assert box.leds_powered


@pytest.mark.parametrize("days", [0, 1, 4, 9])
def test_on_usb_it_stays_on_until_the_plug_has_been_out_for_a_while(make_bench, days):
    box = Box(make_bench)
    box.press()
    box.measure(4500, usb_mv=5000)
    for ms in [OFF_MS] + [86_400_000] * days:
        box.leave(ms)
    assert not box.cut_off
    box.measure(4500)
    box.leave(OFF_MS)
    assert box.cut_off


@pytest.mark.parametrize(("rested_mv", "off"), [(2700, False), (3100, True)])
def test_it_switches_off_only_with_everything_saved(make_bench, rested_mv, off):
    box = Box(make_bench)
    box.measure(2700, seconds=0)
    box.press()
    assert not box.app.saves.all_saved
    box.measure(rested_mv)
    box.leave(SLEEP_MS)
    box.leave(OFF_MS)
    assert box.cut_off == box.app.saves.all_saved == off


def test_one_bad_reading_raises_no_alarm(make_bench):
    box = Box(make_bench, 4000)
    box.press()
    box.measure(2900, seconds=1)
    box.measure(4000)
    assert box.shows("GLOVEBOX") and box.leds_powered


def test_sleep_cuts_the_leds_supply_and_a_press_brings_the_picture_back(make_bench):
    box = Box(make_bench)
    box.press()
    picture = box.bench.frames[-1][1]
    box.bench.us += SLEEP_MS * 1000
    box.run(1)
    assert not box.leds_powered
    box.bench.frames.clear()
    box.run(5)
    assert box.bench.frames == []
    box.press()
    assert box.leds_powered and box.bench.frames[-1][1] == picture


@pytest.mark.parametrize("write", supply.WRITES)
def test_no_write_is_begun_on_failing_cells(make_bench, write):
    box = Box(make_bench)
    store = box.bench.port.store
    store.begin(b"kept")
    box.measure(2790, seconds=0)
    with pytest.raises(OSError) as refusal:
        getattr(store, write)(b"lost")
    assert (refusal.value.args[0], list(store.logs())) == (LOW_POWER, [b"kept"])
    box.measure(0, usb_mv=3900, seconds=0)
    store.append(b" more")
    assert list(store.logs()) == [b"kept more"]
