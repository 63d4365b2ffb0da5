"""The emulated box and the simulator side by side: the same saves, the same presses, the same pictures."""

import ast
from collections.abc import Iterable
from textwrap import indent
from typing import Any, Self

from glovebox_engine.edition import FULL_HEAP, Edition
from glovebox_engine.match import Match
from glovebox_engine.opponent import PERSON
from glovebox_firmware.buttons import BACK, NAMES, OK, RIGHT, UP
from glovebox_firmware.loop.keys import SEEING_MS
from glovebox_firmware.screens.playing.play import Play
from glovebox_tools.chip.boards import TITLES
from glovebox_tools.emulator import tour
from glovebox_tools.emulator.chip import ChipError, expect
from glovebox_tools.emulator.images import Build
from glovebox_tools.emulator.oled import Oled
from glovebox_tools.emulator.rig import Rig
from glovebox_tools.emulator.saved import INSTANT, compiled_search, game_log, store_with
from glovebox_tools.emulator.saved import make_log as make_log  # noqa: PLC0414
from glovebox_tools.emulator.sights import Sight, sights
from glovebox_tools.emulator.ways import name_of, row_of
from glovebox_tools.simulator.autoplay import presses_for
from glovebox_tools.simulator.device import Device
from glovebox_tools.simulator.port import Frames

_ON_EACH_PORT = """\
import gc
gc.collect()
base = gc.mem_alloc()
from glovebox_firmware.ports.{runtime}_port import {title}Port as Port
def begin(port, *place, plain=Port.__init__):
    plain(port, *place)
{code}
Port.__init__ = begin
"""
_STEADY = "port.entropy = int\n"  # takes the chance out of tosses and deals
_BOUNCES = 3


def port_source(runtime: str) -> str:
    """Code for the REPL that makes `port`."""
    name = TITLES[runtime] + "Port"
    return f"from glovebox_firmware.ports.{runtime}_port import {name}\nport = {name}()\n"


def on_each_port(runtime: str, code: str) -> str:
    """For `Build.probed`: runs some code whenever a `port` has been made."""
    return _ON_EACH_PORT.format(runtime=runtime, title=TITLES[runtime], code=indent(code, "    "))


def stop_at_repl(rig: Rig) -> None:
    """Cut the power, and come back with BACK held, in a raw REPL that has nothing loaded."""
    rig.power_cycle(held=[BACK])
    rig.run_until(lambda: b"BACK was held" in rig.serial.received, "the app to be skipped")
    rig.set_button(BACK, False)
    rig.interrupt()
    rig.soft_reset()


def prepared_rig(build: Build, log: bytes, oled: Oled | None = None, **options: Any) -> Rig:
    """A box with these saves, at the moment of power-on."""
    rig = build.rig(oled=oled, **options)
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
        self.runtime = runtime
        self.device = Device(store_with(log, runtime), runtime=runtime, wiring=rig.wiring)
        if runtime == "micropython" and b"Pi Pico W with" in rig.flash:
            self.device.port.edition = lambda: Edition(runtime, FULL_HEAP)  # type: ignore[method-assign]
        self._sights = sights(rig)
        self._seeks_radio = runtime == "circuitpython" and b"Pi Pico W with rp2040" in rig.flash
        self.compared = 0
        self.film: list[tuple[int, Frames]] = []  # the simulator's frames since the last press, by its clock
        self._ready_ms = 0.0

    @classmethod
    def resumed(cls, build: Build, match: Match, speed: int = INSTANT, opponent: int = PERSON) -> Self:
        log = game_log(match, (PERSON, opponent), speed)
        twins = cls(prepared_rig(build, log), build.runtime, log)
        twins.resume()
        return twins

    @classmethod
    def steady(cls, build: Build, log: bytes, probe: str = "") -> Self:
        """At the home screen, and alike even in new games. `probe` is code to run on each new `port`."""
        rig = prepared_rig(build.probed(on_each_port(build.runtime, _STEADY + probe)), log)
        twins = cls(rig, build.runtime, log)
        tour.steady(twins.device)
        twins.compare("At the start")
        return twins

    @property
    def log(self) -> bytes:
        return next(self.device.port.store.logs())

    @property
    def match(self) -> Match:
        screen = self.device.app.screen
        assert isinstance(screen, Play), "no game is showing"
        return screen.referee.match

    @property
    def lost_leds(self) -> bool:
        """With no radio to find, each start of a Pico W leaks PIO machines, until the LEDs can get none."""
        return self._seeks_radio and b"soft reboot" in self.rig.serial.received

    @property
    def sights(self) -> list[Sight]:
        return [sight for sight in self._sights if not (sight.name == "LEDs" and self.lost_leds)]

    def differing(self) -> list[str]:
        frames = self.device.frames
        return [sight.name for sight in self.sights if sight.seen() != sight.wanted(frames)]

    def compare(self, when: str) -> None:
        """Run the box until it rests showing what the simulator shows, to the last pixel and LED byte."""
        rig, said = self.rig, self.rig.serial.received
        limit_ms = 30_000 + 50 * len(self.film)  # long work is a slice to each turn of the loop
        try:
            rig.run_until(lambda: not self.differing() or b"Error" in said[-200:], "them to match", limit_ms)
            rig.rest()
            self._ready_ms = max(self._ready_ms, rig.ms + self._linger_ms())
            rig.run_until(lambda: not self.differing(), "a blinking cursor to come back", 4_000)
        except ChipError as error:
            what, screen = " and ".join(self.differing()) or "displays", name_of(self.device.app.screen)
            raise ChipError(
                f"{when}, the {what} did not rest at the simulator's {screen}. {error}"
            ) from error
        self.compared += 1

    def look(self, button: int) -> None:
        """Wait until this button would neither skip a pause nor be ignored as too quick."""
        steers = UP <= button <= RIGHT or button == BACK
        self.rig.run(max(0, self._ready_ms - SEEING_MS * steers - self.rig.ms))

    def _linger_ms(self) -> int:
        """How long the simulator stayed busy once it was showing its last picture."""
        now, last = self.device.port.ticks(), self.device.frames
        return next((now - ticks for ticks, frames in self.film if frames == last), SEEING_MS)

    @compiled_search()
    def simulate(self, button: int) -> bool:
        """Get the box ready for a press, and make it on the simulator. True if a new screen answers it."""
        self.look(button)
        device, screen = self.device, self.device.app.screen
        device.port.presses.append(button)
        self.film, new_screen = [], False
        while not self.film or device.app.busy:
            now = device.port.ticks()
            device.step()
            new_screen |= not self.film and device.app.screen is not screen
            self.film.append((now, device.frames))
        return new_screen

    def press(self, buttons: Iterable[int], hold_ms: float = 40) -> None:
        for button in buttons:
            self.simulate(button)
            self.rig.press(button, hold_ms, _BOUNCES)
            self.compare(f"After {NAMES[button].upper()} (screen {self.compared + 1})")

    def pick(self, label: str) -> None:
        """Choose the row of the menu whose label has this in it."""
        row = row_of(self.device.app.screen, label)
        expect(row >= 0, f"{name_of(self.device.app.screen)} has no row for {label!r}.")
        tour.choose(self.device, self.press, row)

    def resume(self) -> None:
        """From power-on, take the offer to continue the saved game."""
        self.compare("At power-on")
        while not isinstance(self.device.app.screen, Play):  # a notice about a torn save may come first
            self.press([OK])

    def play(self, move: int, numbers: bool = True) -> None:
        self.press(presses_for(self.device.app, move, numbers))

    def verdict(self, played: str) -> str:
        """Cut the power, check that no error was logged and that the saves are alike, and say so."""
        _, failed, error = self.rig.serial.received.decode(errors="replace").partition("Traceback")
        expect(not failed, f"the app logged an error: {error[:900]!r}")
        expect(read_log(self.rig, self.runtime) == self.log, "the saves differ from the simulator's.")
        return f"{played}; {self.compared} screens and the saves matched"
