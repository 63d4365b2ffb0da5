"""The file system that `glovebox build` makes, mounted and started by desktop MicroPython.

Three things differ from a Pico. Modules that hold machine code are compiled for this computer's processor.
`ssd1306.py` is a stand-in. `desktop/board.py` supplies `machine`, `neopixel`, the clock and `os.urandom`.
"""

import platform
import subprocess
from pathlib import Path

import mpy_cross
import pytest

from chip.fakes import RP2040, burn, littlefs_files, runtime_uf2
from glovebox_firmware import VERSION
from glovebox_firmware.app import App
from glovebox_firmware.buttons import OK, RIGHT
from glovebox_tools.chip import bundle
from glovebox_tools.chip.boards import BOARDS
from glovebox_tools.cli import main
from glovebox_tools.emulator import tour
from glovebox_tools.emulator.oled import Oled
from glovebox_tools.emulator.saved import good_move, store_with
from glovebox_tools.emulator.ways import name_of, row_of
from glovebox_tools.lab.endurance.desktop import HEAP_KB
from glovebox_tools.simulator.autoplay import presses_for
from glovebox_tools.simulator.device import Device

DESKTOP = Path(__file__).parent / "desktop"


def build(folder):
    (folder / "runtime.uf2").write_bytes(runtime_uf2(model="Pico W"))
    options = ["--firmware", folder / "runtime.uf2", "--lib", DESKTOP, "-o", folder / "game.uf2"]
    assert main(["build", "--runtime", "micropython", "--board", "pico-w", *map(str, options)]) == 0
    return burn((folder / "game.uf2").read_bytes(), RP2040, 2 << 20)[
        BOARDS["pico-w"].files_at["micropython"] :
    ]


def modules(packed):
    return [packed[start : start + size] for start, size in bundle.spans(packed, len(packed))]


@pytest.fixture
def image(tmp_path, monkeypatch, need):
    need(
        platform.machine() in ("x86_64", "AMD64"), "a processor that desktop MicroPython has machine code for"
    )
    shipped, run = littlefs_files(build(tmp_path)), mpy_cross.run
    monkeypatch.setattr(
        mpy_cross, "run", lambda *args, **more: run(*(arg.replace("armv6m", "x64") for arg in args), **more)
    )
    (tmp_path / "flash").write_bytes(region := build(tmp_path))
    ours = littlefs_files(region)
    changed = {name for name, content in ours.items() if shipped[name] != content}
    assert changed == {bundle.FILE, "glovebox_firmware/installed.txt"}
    for real, here in zip(modules(shipped[bundle.FILE]), modules(ours[bundle.FILE]), strict=True):
        assert (real != here) == bool(real[2] >> 2)  # which is set in the header of machine code
    return tmp_path / "flash"


class PowerOn(Device):
    """The simulator, noting its presses and what they led to, for the board to repeat."""

    def __init__(self, store):
        super().__init__(store)
        self.app = App(self.port)  # the simulator would skip the welcome
        tour.steady(self).settle()
        self.presses, self.pictures = [], [self.frames]

    def press(self, buttons):
        for button in buttons:
            self.presses.append(self._now(button))
            super().press([button])
            self.pictures.append(self.frames)

    def _now(self, button):
        return f"{self.port.ticks() + 100 * (len(self.presses) + 1)}:{button}"

    def pick(self, label, button=OK):
        tour.choose(self, self.press, row_of(self.app.screen, label), button)

    def play_out(self):
        while not name_of(self.app.screen).startswith("Play "):
            self.press([OK])
        match = self.app.screen.referee.match
        while not match.game.is_over:
            self.press(presses_for(self.app, good_move(match)))
        assert match.game.winner
        tour.go_home(self, self.press)

    def repeat_on_board(self, micropython, image):
        script = [micropython, "-X", f"heapsize={HEAP_KB}k", DESKTOP / "board.py", image]
        done = subprocess.run(
            [*script, *self.presses, self._now(-1)], capture_output=True, text=True, check=False
        )
        oled, leds, seen, said, waiting = Oled(), b"", set(), [], list(self.pictures)
        for line in (done.stdout + done.stderr).splitlines():
            kind, _, data = line.partition(" ")
            if kind == "oled":
                oled.write(bytes.fromhex(data))
            elif kind == "leds":
                leds = bytes.fromhex(data)
            elif kind == "press":  # a cursor may be between blinks just then
                frames = waiting.pop(0)
                assert (frames.oled, frames.wire) in seen, f"{len(self.pictures) - len(waiting)}: {said}"
                seen.clear()
            else:
                said.append(line)
            seen.add((oled.picture(), leds))
        assert (said, waiting) == ([f"Glovebox {VERSION} is ready: OLED at 0x3C"], [])


def test_both_games_are_won_and_outlast_the_power(micropython, image):
    store = store_with(b"", "micropython")
    box = PowerOn(store)
    box.press([OK])
    box.pick("Play GearIt")
    box.play_out()
    box.pick("Play EasyPass", RIGHT)  # the short form
    box.play_out()
    box.repeat_on_board(micropython, image)

    box = PowerOn(store)
    box.pick("Past games")
    box.pick("GearIt")
    assert box.app.saves.count() == 2
    box.repeat_on_board(micropython, image)
