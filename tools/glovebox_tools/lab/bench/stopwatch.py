"""Times what the emulated box shows. The simulator, on the same saves, says which picture to wait for."""

import functools
import random
import zlib
from collections.abc import Iterable
from dataclasses import dataclass

from glovebox_tools.emulator import tour
from glovebox_tools.emulator.chip import ChipError
from glovebox_tools.emulator.images import Build
from glovebox_tools.emulator.rig import Rig
from glovebox_tools.emulator.twins import Twins
from glovebox_tools.emulator.ways import name_of
from glovebox_tools.simulator import script
from glovebox_tools.simulator.port import Frames


@dataclass(frozen=True)
class Response:
    ms: float  # from the press's first edge to the last byte of the first picture that answers it
    floor: float  # the wire time of the bytes that differ
    new_screen: bool
    screen: str  # the one that the press led to
    stack: int  # the deepest, in bytes, until the box came to rest


class Stopwatch(Twins):
    """Twins that time each press."""

    def __init__(self, rig: Rig, runtime: str, log: bytes = b"") -> None:
        super().__init__(rig, runtime, log)
        self.responses: list[Response] = []
        self._seen: list[tuple[float, dict[str, int]]] = []  # a checksum of each sight, after each message
        self._random = random.Random(0)

    def run(self, buttons: str) -> list[Response]:
        presses = script.parse(buttons)
        self.press(presses)
        return self.responses[-len(presses) :]

    def press(self, buttons: Iterable[int], hold_ms: float = 40) -> None:
        for button in buttons:
            self.responses.append(self._time(button, hold_ms))

    def _time(self, button: int, hold_ms: float) -> Response:
        rig, device = self.rig, self.device
        new_screen = self.simulate(button)
        rig.run(self._random.uniform(0, 300))  # so that presses fall anywhere among blinks and key scans
        while rig.oled_wire.transfers[-1].end_ms > rig.ms - 5:
            rig.run(5)
        before = [sight.seen() for sight in self.sights]
        self._seen = []
        self._note(rig.ms)
        for wire in rig.wires:
            wire.on_transfer = lambda transfer: self._note(transfer.end_ms)
        rig.chip.deepest_stack()
        pressed = rig.press(button, hold_ms, bounces=2)
        self.compare("In the benchmark")
        for wire in rig.wires:
            wire.on_transfer = None

        first = self.film[0][1]
        floor = sum(
            sight.wire_ms(old, sight.wanted(first)) for sight, old in zip(self.sights, before, strict=False)
        )
        ms = self.shown(first) - pressed
        return Response(ms, floor, new_screen, name_of(device.app.screen), rig.chip.deepest_stack())

    def _note(self, ms: float) -> None:
        self._seen.append((ms, {sight.name: zlib.crc32(sight.seen()) for sight in self.sights}))

    def shown(self, frames: Frames, after: float = 0) -> float:
        """When the box first showed these frames, since the last press."""
        wanted = {sight.name: zlib.crc32(sight.wanted(frames)) for sight in self.sights}
        for ms, seen in self._seen:
            if ms >= after and wanted.items() <= seen.items():
                return ms
        raise ChipError(f"The box left out a picture of {name_of(self.device.app.screen)}.")


@functools.cache
def timed_tour(build: Build) -> list[Response]:
    """The answer to every press on a visit to every screen."""
    responses = []
    for game, path_list in tour.itineraries():
        watch = Stopwatch.steady(build, tour.tour_log(game))
        tour.travel(watch.device, watch.press, path_list)
        responses += watch.responses
    return responses
