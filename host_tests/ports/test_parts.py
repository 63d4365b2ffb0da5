"""The drivers that a profile can name, over fake buses to the emulator's models of the displays."""

import importlib
import re
from pathlib import Path

import numpy as np
import pytest

from app.player import TILES, Player
from glovebox_engine import record
from glovebox_firmware.app import DIM_MS, SLEEP_MS
from glovebox_firmware.buttons import OK
from glovebox_firmware.draw import colours, shapes
from glovebox_firmware.ports.parts import is31fl3741, key_lights, lcd_art, spare_ma
from glovebox_firmware.saves.saves import Saves
from glovebox_tools.chip import wiring
from glovebox_tools.emulator.is31fl3741 import Is31fl3741
from glovebox_tools.emulator.oled import Oled
from glovebox_tools.emulator.st7789 import St7789
from glovebox_tools.simulator import lcd
from glovebox_tools.simulator.device import as_saved, memory_store

TRAFFIC = TILES + "q1:a1+4 q3:a3+1 q5:a5+2 q7:a7+1 q9:a9+1"


class Box(Player):
    """The simulator, whose every frame also goes through a profile's real drivers to the models."""

    def __init__(self, name, text=None):
        self.wiring = name if isinstance(name, wiring.Wiring) else wiring.load(name)
        screen = self.wiring.parts["screen"]
        self.glass = St7789(screen.config["turn"]) if screen.name == "st7789" else Oled("sh1106")
        self.matrix, self.levels, self.waves, self.sent = Is31fl3741(), {}, {}, 0
        self.drivers = None
        store = memory_store()
        if text:
            match = record.read(text)
            Saves(store).start(as_saved(match, match.seed))
        super().__init__(store, wiring=self.wiring)

    def output(self, number):
        return lambda level: self.levels.update({number: level})

    def pwm(self, number):
        return lambda hertz, duty: self.waves.update({number: (hertz, duty)})

    def spi(self, config, hertz):
        def write(data):
            assert self.levels[config["reset"]] and not self.levels[config["cs"]]
            self.sent += len(bytes(data))
            (self.glass.data if self.levels[config["dc"]] else self.glass.command)(bytes(data))

        return write

    def i2c(self, config, address):
        def write(data):
            if not self.matrix.answers(address):
                raise OSError
            self.matrix.write(bytes(data))

        return write

    def strip(self, number):
        return bytes

    def ticks(self):
        return self.port.ticks()

    def show_leds(self, wire, stock_timing):
        pass

    def step(self):
        super().step()
        if not self.drivers:
            self.parts = self.drivers = {}
            self.voiced = self.wiring.speaker >= 0
            for role, part in self.wiring.parts.items():
                module = importlib.import_module(f"glovebox_firmware.ports.parts.{part.driver.module}")
                self.parts[role] = module.attach(self, self, part.config)
        frames, display = self.frames, self.app.display
        self.parts["lights"].show(display.lights)
        self.parts["screen"].configure(0, frames.flipped, frames.level)
        self.parts["screen"].show(display.oled.pages, 255)

    @property
    def backlight(self):
        return self.waves[self.wiring.gpios["screen.backlight"]][1]

    def lcd_is_right(self):
        wanted = lcd.picture(self.frames, self.wiring.parts["lights"].name == "screen")
        return np.array_equal(self.glass.glass(), wanted)

    def matrix_is_right(self):
        grid = np.frombuffer(self.matrix.picture(), np.uint8).reshape(9, 13, 3)
        return grid[:, 2:11].tobytes() == self.frames.board.colours and not grid[:, (0, 1, 11, 12)].any()


@pytest.mark.parametrize("turn", range(4))
def test_the_lcd_is_right_however_it_is_mounted_and_whoever_reads_it(turn):
    text = (wiring.PROFILES / "pico-lcd-1.3.toml").read_text().replace("turn = 1", f"turn = {turn}")
    box = Box(wiring.parse(text, "mine"), TRAFFIC).setting(face_to_face=1, speed=3, rotation=turn)
    flips = set()
    for button in ["ok", "right", "ok", "ok", "back", "back"]:
        assert box.press(button).lcd_is_right(), button
        flips.add(box.frames.flipped)
    assert flips == {False, True}
    assert box.setting(colour_blind=1, rotation=turn + 1 & 3).press("down").lcd_is_right()


@pytest.mark.parametrize("name", ["pico-lcd-1.3-leds", "picosystem"])
def test_a_race_is_right_on_the_other_lcds(name):
    box = Box(name, "game gearit\nseed 3\n").setting(speed=3)
    assert all(box.press(button).lcd_is_right() for button in ["ok", "up", "ok", "up", "ok"])


def test_the_lcd_is_sent_only_what_changed():
    box = Box("pico-lcd-1.3", TRAFFIC).press("ok")
    box.sent = 0
    box.step()
    assert box.sent == 0
    assert 0 < box.press("right").sent < 240 * 240 * 2 // 6


def test_the_backlight_follows_brightness_dimming_and_sleep():
    box = Box("pico-lcd-1.3")
    levels = [box.setting(brightness=level).press("down").backlight for level in range(5)]
    assert levels == sorted(set(levels))
    box.idle(DIM_MS + 1000)
    assert 0 < box.backlight < levels[0]
    box.idle(SLEEP_MS)
    assert box.backlight == 0 and not box.glass.awake
    assert box.press("ok").lcd_is_right() and box.backlight == levels[-1]


def test_each_kind_of_cell_and_each_way_that_a_car_or_path_faces_looks_different():
    cells = [(shapes.CAR + way, colours.PLAYER) for way in range(4)]
    cells += [(shapes.PATH + way, colour) for way in range(4) for colour in (colours.TRAIL, colours.PLAYER)]
    cells += [
        (shapes.ROAD + 1, colours.OFF),
        (shapes.PARKED + 1, colours.GRAY),
        (shapes.LIGHT, colours.PLAYER),
    ]
    assert len({lcd._cell(*cell, 0).tobytes() for cell in cells}) == len(cells)
    nose = lcd._cell(shapes.CAR + 1, colours.RED, 0).astype(bool).sum(axis=0)
    assert nose[2] > nose[lcd_art.WIDTH - 3] > 0


@pytest.mark.parametrize("rotation", range(4))
def test_the_macropad_shows_the_simulators_pictures(rotation):
    box = Box("macropad", TRAFFIC).setting(rotation=rotation, speed=3)
    for button in ["ok", "right", "1", "back"]:
        assert box.press(button).matrix_is_right() and box.glass.picture() == box.frames.oled


def test_no_frame_takes_the_macropad_past_its_supply():
    box = Box("macropad").setting(brightness=4, colour_blind=1)
    display = box.app.display
    for colour in (colours.WHITE, colours.GRAY, colours.RED, colours.WHITE, colours.BLUE):
        display.cells[:] = bytes((colour,)) * 81
        box.parts["lights"].show(display.lights)
    assert is31fl3741.MOST_MA - 10 < box.matrix.most_ma <= is31fl3741.MOST_MA <= spare_ma(box)
    keys = key_lights.wire_for(list(range(12)), range(12), display.lights.palette)
    assert 12 + sum(keys) * 20 / 255 <= box.parts["key_lights"].milliamps


def test_a_matrix_that_is_unplugged_is_missed_once_and_found_again():
    box = Box("macropad")
    box.matrix.unplug()
    box.idle(1100)
    assert box.notice[0] == "No matrix" and box.parts["lights"].report == "matrix missing"
    box.notice = None
    box.idle(1100)
    assert box.notice is None
    box.matrix.plug_in()
    box.idle(1100)
    assert box.matrix_is_right()
    box.idle(SLEEP_MS)
    assert box.matrix.current == 0


def test_the_led_panel_is_lit_row_by_row_in_its_own_order_until_red_and_green_are_swapped():
    box = Player(wiring=wiring.load("pico-lcd-1.3-leds")).setting(brightness=0).press("down")

    def lit():
        return np.frombuffer(box.frames.wire, np.uint8).reshape(9, 16, 3)[:, :9]

    assert lit().tobytes() == box.frames.board.colours
    box.pick("Settings", "Set-up", "Swap red")
    assert lit()[:, :, (1, 0, 2)].tobytes() == box.frames.board.colours
    assert Saves(box.port.store).settings.swapped == 1
    box.setting(brightness=4).pick("Test the board").press([OK] * 3)
    milliamps = 105 + 60 + 160 + sum(box.frames.wire) * 20 / 255
    assert 470 < milliamps <= 500


def test_the_self_test_has_the_boxs_own_parts_and_no_set_up():
    box = Player(wiring=wiring.load("macropad")).pick("Settings", "Set-up")
    labels = " ".join(entry.label for entry in box.app.screen.entries)
    assert "Guided" not in labels and "speaker" in labels and "lights" in labels
    assert box.pick("List").says("IS31FL3741") and box.says("SH1106")


def test_the_manuals_own_driver_shows_the_board(monkeypatch):
    manual = (Path(__file__).parents[2] / "docs/development/ports.md").read_text(encoding="utf-8")
    driver, row, profile = (
        re.sub(r"(?m)^   ", "", block) for block in re.findall(r"   ```\w+\n(.*?)   ```", manual, re.DOTALL)
    )
    module = type(re)("glovebox_firmware.ports.parts.dotstar")
    exec(driver, vars(module))
    monkeypatch.setitem(importlib.sys.modules, module.__name__, module)
    monkeypatch.setitem(wiring.DRIVERS, "lights", eval("{" + row + "}", {"Driver": wiring.Driver}))
    box, sent = Player(wiring=wiring.parse(profile, "mine.toml")), []
    module.DotStars(sent.append).show(box.app.display.lights)
    assert b"".join(led[:0:-1] for led in sent[1:-1]) == box.frames.board.colours
