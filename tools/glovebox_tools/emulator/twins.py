"""The emulated box and the simulator side by side: the same saves, the same presses, the same pictures."""

import ast
from collections.abc import Iterable

from glovebox_engine.match import Match
from glovebox_firmware.buttons import BACK, NAMES, OK
from glovebox_firmware.saves.saved import SavedGame
from glovebox_firmware.saves.saves import Saves
from glovebox_firmware.saves.store import Store
from glovebox_firmware.screens.play import Play
from glovebox_tools.chip.boards import TITLES
from glovebox_tools.emulator.chip import ChipError
from glovebox_tools.emulator.images import Build
from glovebox_tools.emulator.oled import Oled
from glovebox_tools.emulator.rig import Rig
from glovebox_tools.simulator.autoplay import presses_for
from glovebox_tools.simulator.device import Device, memory_store

_BOUNCES = 3


def port_source(runtime: str) -> str:
    """Code for the REPL that makes `port`."""
    name = TITLES[runtime] + "Port"
    return f"from glovebox_firmware.ports.{runtime}_port import {name}\nport = {name}()\n"


def make_log(saved: SavedGame | None = None, **settings: int) -> bytes:
    """The saves of a box that has been set up, with these settings and this game under way."""
    store = memory_store()
    saves = Saves(store)
    for name, value in {"confirmed": 1, **settings}.items():
        setattr(saves.settings, name, value)
    saves.save_settings()
    if saved:
        saves.start(saved)
    return next(store.logs())


def store_with(log: bytes) -> Store:
    store = memory_store()
    store.begin(log)
    return store


def stop_at_repl(rig: Rig) -> None:
    """Cut the power, and come back with BACK held, in a raw REPL that has nothing loaded."""
    rig.power_cycle(held=[BACK])
    rig.run_until(lambda: b"BACK was held" in rig.serial.received, "the app to be skipped")
    rig.set_button(BACK, False)
    rig.interrupt()
    rig.soft_reset()


def prepared_rig(build: Build, log: bytes, oled: Oled | None = None) -> Rig:
    """A box with these saves, at the moment of power-on."""
    rig = Rig(build.flash, oled=oled)
    stop_at_repl(rig)
    rig.execute(f"{port_source(build.runtime)}port.store.begin({log!r})")
    rig.power_cycle()
    return rig


def read_log(rig: Rig, runtime: str) -> bytes:
    """Cut the power and give the saves that survive. The box is then at the moment of power-on."""
    stop_at_repl(rig)
    log: bytes = ast.literal_eval(rig.execute(f"{port_source(runtime)}print(next(port.store.logs()))"))
    rig.power_cycle()
    return log


class Twins:
    def __init__(self, rig: Rig, runtime: str, log: bytes = b"") -> None:
        """Start the simulator on the saves that the box has."""
        self.rig = rig
        self.device = Device(store_with(log), runtime=runtime)
        self.compared = 0

    @property
    def log(self) -> bytes:
        return next(self.device.port.store.logs())

    @property
    def match(self) -> Match:
        screen = self.device.app.screen
        assert isinstance(screen, Play), "no game is showing"
        return screen.match

    def compare(self, when: str) -> None:
        """Run the box until it rests showing what the simulator shows, to the last pixel and LED byte."""
        rig, frames = self.rig, self.device.frames

        def differing() -> list[str]:
            displays = (("OLED", rig.oled.picture(), frames.oled), ("LEDs", rig.leds, frames.wire))
            return [name for name, found, expected in displays if found != expected]

        try:
            rig.run_until(lambda: not differing(), "them to match", 30_000)
            rig.settle()
            rig.run_until(lambda: not differing(), "a blinking cursor to come back", 2_000)
        except ChipError as error:
            what = " and ".join(differing()) or "displays"
            raise ChipError(f"{when}, the {what} did not rest at the simulator's picture. {error}") from error
        self.compared += 1

    def press(self, buttons: Iterable[int]) -> None:
        for button in buttons:
            self.device.press([button])
            self.rig.press(button, bounces=_BOUNCES)
            self.compare(f"After {NAMES[button].upper()} (screen {self.compared + 1})")

    def resume(self) -> None:
        """From power-on, take the offer to continue the saved game."""
        self.compare("At power-on")
        while not isinstance(self.device.app.screen, Play):  # a notice about a torn save may come first
            self.press([OK])

    def play(self, move: int, numbers: bool = True) -> None:
        self.press(presses_for(self.device.app, move, numbers))
