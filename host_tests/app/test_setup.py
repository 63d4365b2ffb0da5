"""A maker with an unknown build answers set-up's questions from what the LEDs really show."""

import itertools

import pytest

from app.player import Player
from glovebox_firmware import buttons
from glovebox_firmware.app import App
from glovebox_firmware.saves.settings import ORDERS
from glovebox_tools.simulator.device import memory_store
from glovebox_tools.simulator.port import SimulatorPort

F = (
    {(x, 1): "R" for x in range(2, 7)}
    | {(2, y): "G" for y in range(2, 8)}
    | {(x, 4): "B" for x in range(3, 6)}
)


class Maker(Player):
    def __init__(self, store=None, held=0, side=9, corner=0, columns=0, zigzag=1, order="GRB", width=3):
        self.pressed, self.order, self.width, self.sh1106 = [], order, width, 0
        lines = [[(along, line) for along in range(side)] for line in range(side)]
        cells = [cell for n, line in enumerate(lines) for cell in (line[::-1] if zigzag and n % 2 else line)]
        cells = [(y, x) if columns else (x, y) for x, y in cells]
        self.chain = [(8 - x if corner & 1 else x, 8 - y if corner & 2 else y) for x, y in cells]
        self.port = SimulatorPort(store or memory_store())
        self.port.down = held
        self.port.set_oled = lambda sh1106, *_: setattr(self, "sh1106", sh1106)
        self.app = App(self.port)
        self.settle()

    def sees(self):
        """Each lit LED's place and colours, in the order of the chain."""
        wire = self.frames.wire
        leds = {
            cell: wire[n * self.width : (n + 1) * self.width].ljust(4, b"\0")
            for n, cell in enumerate(self.chain)
        }
        return {
            cell: "".join(
                sorted(
                    letter
                    for letter, drive in zip(self.order + "W", led, strict=True)
                    if drive > max(led) / 2
                )
            )
            for cell, led in leds.items()
            if any(led)
        }

    def answer_all(self):
        self.pick({3: "Three", 4: "Four"}[len(self.sees())])
        for _ in range(2):
            (colour,) = set(self.sees().values())
            self.pick({"R": "Red", "G": "Green", "B": "Blue"}[colour])
        ((x, y),) = self.sees()
        self.pick(("Bottom" if y else "Top") + (" right" if x else " left"))
        self.pick("Across" if len({y for _, y in self.sees()}) == 1 else "Up or down")
        self.pick("Yes" if 1 in (len(set(axis)) for axis in zip(*self.sees(), strict=True)) else "No")
        places = {colour: cell for cell, colour in self.sees().items()}
        apart = sum(abs(a - b) for a, b in zip(places["R"], places["B"], strict=True))
        return self.pick("Beside" if apart == 1 else "At the other end")


LAYOUTS = list(itertools.product((9, 16), range(4), (0, 1), (0, 1)))


@pytest.mark.parametrize("n", range(len(LAYOUTS)))
def test_set_up_finds_every_build(n):
    build = (*LAYOUTS[n], ORDERS[n % 6], 3 + n // 6 % 2)
    maker = Maker(None, 0, *build).press("right ok").answer_all()
    assert maker.sees() == F
    home = maker.pick("Yes, done").sees()
    assert maker.screen == "Home"
    assert Maker(maker.port.store, 0, *build).sees() == home == Maker().press("ok").sees()


def test_ok_accepts_the_default_build_once_and_for_all():
    maker = Maker()
    assert maker.sees() == F and len(maker.frames.wire) == 1024
    assert maker.reads("No saves or settings found")
    assert Maker(maker.press("ok").port.store).screen == "Home"


def test_an_sh1106_is_found_without_reading_the_screen():
    maker = Maker().press("3")
    assert not maker.sh1106
    maker.idle(4100)
    assert maker.sh1106 and maker.reads("Trying SH1106")
    maker.press("ok").answer_all().pick("Yes, done")
    assert Maker(maker.port.store).sh1106


def test_a_set_up_that_is_given_up_changes_nothing():
    maker = Maker().press("ok").pick("Settings", "Set-up")
    before = maker.frames
    maker.pick("Guided").press("down ok down ok back back back")
    assert maker.frames == before and not maker.sh1106


def test_the_self_test_checks_every_button_and_led():
    maker = Maker(Maker().press("ok").port.store, held=1 << buttons.OK).pick("Test the buttons")
    assert not maker.press(list(range(11))).reads("All 12 work")
    assert maker.press("back").reads("All 12 work")
    maker.press("back").pick("Test the LEDs")
    for colour in "RGB":
        assert list(maker.sees().values()) == [colour] * 81
        maker.press("ok")
    maker.press("ok")
    for y, x in itertools.product(range(9), repeat=2):
        assert list(maker.sees()) == [(x, y)]
        maker.idle(150)
    edges = maker.press("ok").pick("Test the screen").frames.oled
    assert edges[::128] == edges[127::128] == b"\xff" * 8
    assert all(column & 1 for column in edges[:128]) and all(column & 128 for column in edges[-128:])
