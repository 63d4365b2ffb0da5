"""What a port is given for the 81 lights, whether or not it has NeoPixels."""

import sys

import pytest

from app.player import TILES, Player
from glovebox_engine.easypass.rules import cell_name
from glovebox_firmware.app import App
from glovebox_firmware.buttons import NONE, OK
from glovebox_firmware.draw.shapes import CAR, GAUGE, KIND, PARKED, PATH, ROAD, WAY
from glovebox_firmware.port import Port
from glovebox_firmware.saves.store import Store

UP, RIGHT, DOWN, LEFT = range(4)


class OneLog(Store):
    """All that the first release asked of a store."""

    erases, data = True, b""

    def logs(self):
        self.room = 4096 - len(self.data)
        return iter([self.data] if self.data else [])

    def append(self, data):
        self.begin(self.data + data)

    def begin(self, data):
        assert type(data) is bytes
        self.data, self.room = data, 4096 - len(data)


class Bare(Port):
    """All that the first release asked of a port, but for the LEDs."""

    def __init__(self):
        self.store, self.now, self.presses, self.seen = OneLog(), 0, [], None

    def ticks(self):
        return self.now

    def entropy(self):
        return 5

    def next_press(self):
        return self.presses.pop() if self.presses else NONE

    def held(self):
        return 0

    def wait(self, ms):
        self.now += ms

    def log(self, error):
        raise error

    def set_oled(self, sh1106, flipped, level):
        pass

    def show_oled(self, pages, touched):
        return True

    def welcome(self):
        app = App(self)
        for presses in ([], [OK]):
            self.presses += presses
            for _ in range(20):
                self.wait(app.step())
        return app


def test_a_port_that_takes_a_wires_bytes_still_gets_them_and_keeps_its_saves():
    class Wired(Bare):
        def show_leds(self, wire, stock_timing):
            self.seen = bytes(wire)

    port = Wired()
    port.welcome()
    assert port.seen == Player().frames.wire and App(port).settings.confirmed


def test_a_port_that_takes_colours_needs_no_neopixel_driver():
    class Painted(Bare):
        def show_lights(self, lights):
            self.seen = lights.colours()

    port = Painted()
    port.welcome()
    assert list(port.seen) == list(Player().app.display.lights.colours()) and any(port.seen)
    assert not port._neopixels


@pytest.mark.parametrize("rotation", range(4))
def test_the_colours_are_turned_as_the_neopixels_are(rotation):
    player = Player().setting(rotation=rotation).load(TILES + "q1:a1+3").press([])
    assert list(player.app.display.lights.colours()) == [part for led in player.frames.leds for part in led]


def shapes(player, kind):
    found = player.app.display.lights.shapes()
    return {cell_name(cell): shape & WAY for cell, shape in enumerate(found) if shape & KIND == kind}


def test_easypass_says_where_each_car_goes_next():
    player = Player().load(TILES + "q1:a1+3 q5:a5+3 q9:a9+1").press([])
    # Two in gaps, one that has just entered, and one that would enter under the cursor, with its path ahead.
    assert shapes(player, CAR) == {"b2": DOWN, "b6": DOWN, "a9": RIGHT, "a5": RIGHT}
    assert shapes(player, PATH) == {"b5": RIGHT, "c5": RIGHT, "c4": UP}
    assert len(shapes(player, PARKED)) == 4 * 7 - 8 and shapes(player, ROAD)["e2"] == DOWN
    assert shapes(player.move("a9+2"), CAR)["c9"] == UP


def test_a_moving_car_faces_the_way_that_it_drives():
    player = Player().load(TILES + "q1:a1+1").press("up up").tap("4")
    seen = set()
    while player.app.screen.motion:
        seen |= shapes(player, CAR).items()
        player.step()
    assert seen >= {("b1", RIGHT), ("b2", DOWN), ("b3", DOWN), ("c3", RIGHT)}


def test_shapes_turn_with_the_picture():
    player = Player().setting(rotation=1).load(TILES + "q1:a1+3").press([])
    assert shapes(player, CAR)["h2"] == LEFT  # b2, facing down, after a quarter turn


def test_gearit_has_two_cars_going_clockwise_and_two_gauges():
    player = Player().load("game gearit\ng6 g2 2C 3C 4C 5C 6C 7C").press([])
    assert shapes(player, CAR) == {"i1": DOWN, "f1": RIGHT}
    assert {name[0] for name in shapes(player, GAUGE)} == {"d", "f"}


def test_a_menu_is_only_lights_and_nothing_is_worked_out_unasked(monkeypatch):
    monkeypatch.setitem(sys.modules, "glovebox_firmware.games.easypass.shapes", None)
    assert not any(Player().app.display.lights.shapes())
    assert Player().load(TILES).press("4 4").screen == "Play"
