"""Scenarios in which the real `flash` and `doctor` commands meet an emulated board over its serial port."""

import dataclasses
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from glovebox_engine.match import Match
from glovebox_firmware.buttons import BACK, UP
from glovebox_tools.chip import wiring
from glovebox_tools.chip.boards import TITLES
from glovebox_tools.chip.uf2 import Firmware
from glovebox_tools.emulator import filesystem, images
from glovebox_tools.emulator.boards import XIAO
from glovebox_tools.emulator.chip import NotRun, expect, with_uf2
from glovebox_tools.emulator.images import Build
from glovebox_tools.emulator.rig import Rig
from glovebox_tools.emulator.saved import game_log, make_log
from glovebox_tools.emulator.scenarios import named
from glovebox_tools.emulator.twins import Twins, prepared_rig, stop_at_repl

RUNNING = "The game is running, and its OLED answers"
NO_DRIVE = "it needs CircuitPython's drive, which is not emulated"
_OLD_PROJECT = {
    "boot.py": "import machine\ntimer = machine.Timer(period=100, callback=lambda _: print('tick'))\n",
    "main.py": "import machine\ndog = machine.WDT(timeout=2000)\nwhile True:\n    dog.feed()\n",
    "neopixel.py": "class Neopixel:\n    pass\n",
    "ssd1306/__init__.py": "",
    "os.py": "raise SystemExit\n",
    "lib/time.py": "HOURS = 24\n",
    "saves": "high scores\n",
    "notes/diary.txt": "Dear diary\n",
}
_BAD_BOOTS = {
    "starts a watchdog": "import machine\nmachine.WDT(timeout=8000)\n",
    # One that hung at power-on too would leave the board with no serial port at all.
    "does not finish": "import time\nif time.ticks_ms() > 200:\n    time.sleep(6000)\n",
    "perhaps because of": "import os\nos.chdir('saves')\n",
}
_PROFILE = (
    "leds = 0\nsda = 6\nscl = 7\nbuttons = {up = 8, down = 9, left = 10, right = 11, ok = 12, back = 13}"
)
_FILL = """
import os
with open('log', 'wb') as log:
    while os.statvfs('/')[3] > 60:
        log.write(bytes(32768))
"""
_UNMOUNT = "import os, rp2\nos.umount('/')\n"
_ODD_MOUNTS = {
    "too full": "",
    "read-only": _UNMOUNT + "os.mount(os.VfsLfs2(rp2.Flash(), progsize=256), '/', readonly=True)\n",
    "no file system": _UNMOUNT,
}


def used_board(build: Build) -> str:
    if build.runtime != "micropython":
        raise NotRun(NO_DRIVE)
    rig = Rig(with_uf2(b"", build.firmware.read_bytes()))
    rig.interrupt()
    _plant(rig, _OLD_PROJECT)
    rig.power_cycle()
    _doctor(rig, "not installed", "lib/time.py, main.py, neopixel.py, os.py, saves, ssd1306:")
    flash(build, rig, [], "pass --yes", fails=True)
    flash(build, rig, ["--yes"], RUNNING, "boot.py is not Glovebox's")
    renamed = {"ssd1306/__init__.py": "ssd1306.bak/__init__.py", "boot.py": "boot.py"}
    files = files_on(build, rig)
    for path, text in _OLD_PROJECT.items():
        now = path if path.startswith("notes") else renamed.get(path, f"{path}.bak")
        expect(files.get(now) == text.encode(), f"the owner's {path} was not kept as {now}.")
    return "installed past a printing timer, a watchdog and six names in the way; all eight files were kept"


def bad_boot(build: Build) -> str:
    if build.runtime != "micropython":
        raise NotRun(NO_DRIVE)
    for complaint, source in _BAD_BOOTS.items():
        rig = prepared_rig(build, make_log())
        stop_at_repl(rig)
        _plant(rig, {"boot.py": source})
        rig.power_cycle()
        rig.run(300)
        flash(build, rig, ["--yes"], complaint, "boot.py to boot.py.bak", RUNNING)
    return "a boot.py that starts a watchdog, one that hangs and one that changes folder were each set aside"


def odd_storage(build: Build) -> str:
    if build.runtime != "micropython":
        raise NotRun(NO_DRIVE)
    rig = Rig(with_uf2(b"", build.firmware.read_bytes()))
    rig.interrupt()
    rig.execute(_FILL, 120_000)
    for complaint, boot in _ODD_MOUNTS.items():
        trial = Rig(rig.flash)
        trial.interrupt()
        if boot:
            trial.execute("import os\nos.remove('log')")
            _plant(trial, {"boot.py": boot})
        image, files = trial.flash, files_on(build, trial)
        flash(build, trial, ["--yes"], complaint, fails=True)
        # A read-only mount stops writes but not erases, so LittleFS may still blank a free block.
        kept = files_on(build, trial) == files if complaint == "read-only" else trial.flash == image
        expect(bool(files) and kept, f"the board that was refused as '{complaint}' was changed.")
    return "a full, a read-only and an unmounted file system were each refused, with no file changed"


def failed_start(build: Build) -> str:
    rig = prepared_rig(build, make_log())
    rig.plug_oled(False)
    flash(build, rig, [], "The game is running", "OLED", "check its")
    rig.plug_oled(True)
    rig.set_button(BACK, True)
    flash(build, rig, [], "did not start, because BACK is down", fails=True)
    rig.set_button(BACK, False)
    if build.runtime != "micropython":
        return "a missing OLED and a stuck BACK were each named"
    with tempfile.TemporaryDirectory() as lib:
        Path(lib, "ssd1306.py").write_text("\n\nimport smbus\n")
        flash(build, rig, ["--lib", lib], "no module named 'smbus'' in ssd1306.mpy, line 3", fails=True)
    _doctor(rig, "fails, because", "smbus")
    flash(build, rig, [], RUNNING)
    return "a missing OLED, a stuck BACK and a wrong driver were each named, and the next update mended it"


def doctor(build: Build) -> str:
    rig = prepared_rig(build, _race_log())
    rig.settle()
    rig.set_button(UP, True)
    before = rig.flash
    stuck = f"stuck: UP (GP{rig.wiring.buttons[UP]})\n"
    _doctor(rig, TITLES[build.runtime], "0x3C (OLED)", stuck, "No damage", "the game runs")
    expect(rig.flash == before, "doctor changed the flash.")
    return "found the OLED, a stuck arrow and whole saves, and changed no byte of flash"


def flash_and_doctor(build: Build) -> str:
    """For a box whose profile names its displays."""
    assert build.wiring
    rig, name = prepared_rig(build, _race_log()), build.wiring.name
    rig.settle()
    matrix = ["0x30 (IS31FL3741 matrix)"] * bool(rig.named.matrix)
    given = ["--pins", name] * (build.runtime != "micropython")  # the stored profile is on the drive
    _doctor(
        rig,
        name,
        "use the box's self-test",
        "none is down",
        "the game runs, and it drives",
        *matrix,
        flags=given,
    )
    if build.runtime != "micropython":
        return "doctor named the parts"
    breadboard = images.build(build.runtime, build.firmware.parent, build.board, build.version)
    rig = build.rig(prepared_rig(breadboard, _race_log()).flash)
    flash(build, rig, ["--pins", name], "Updated", "The game is running, and it drives")
    expect("ssd1306.mpy" not in files_on(build, rig), "the OLED's driver stayed.")
    flash(build, rig, [], "up to date", "The game is running, and it drives")
    Twins(rig, build.runtime, _race_log()).resume()
    return "doctor named the parts, and flash made a breadboard's Pico into this box with its game"


def other_wiring(build: Build) -> str:
    if build.runtime != "micropython":
        raise NotRun(NO_DRIVE)
    if build.board == XIAO:
        raise NotRun("its profile is written for a Pico's pins")
    rig = dataclasses.replace(build, wiring=wiring.parse(_PROFILE, "the profile")).rig()
    flash(build, rig, [], "no OLED answers")
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "pins.toml").write_text(_PROFILE)
        flash(build, rig, ["--pins", str(Path(folder, "pins.toml"))], "Updated", RUNNING)
    flash(build, rig, [], "up to date", RUNNING)
    _doctor(rig, "sda GP6, scl GP7", "0x3C (OLED)", "files as installed")
    return "--pins moved the OLED to the other I2C controller, and an update without it kept the wiring"


def moved_saves(build: Build) -> str:
    if build.board == XIAO:
        raise NotRun("this board is emulated only under MicroPython")
    other = images.build(
        next(name for name in TITLES if name != build.runtime), build.firmware.parent, build.board
    )
    rig = prepared_rig(build, _race_log())
    with tempfile.TemporaryDirectory() as folder:
        file = str(Path(folder, "box.saves"))
        flash(build, rig, ["--backup", file], "Backed up", RUNNING)
        rig.install(other.uf2)
        rig.settle()
        flash(other, rig, ["--restore", file, "--backup", f"{file}.new"], "now has the saves", RUNNING)
    rig.power_cycle()
    Twins(rig, other.runtime, _race_log()).resume()
    return f"a race was backed up, and went on under {TITLES[other.runtime]}"


SCENARIOS = named(used_board, bad_boot, odd_storage, failed_start, doctor, other_wiring, moved_saves)


def _race_log() -> bytes:
    match = Match("gearit", seed=2)
    match.play(match.game.legal_moves()[0])
    return game_log(match)


def _plant(rig: Rig, files: Mapping[str, str]) -> None:
    rig.execute("import os")
    for path, text in files.items():
        if "/" in path:
            rig.execute(f"os.mkdir({path.partition('/')[0]!r})")
        rig.execute(f"with open({path!r}, 'w') as file:\n    file.write({text!r})")


def files_on(build: Build, rig: Rig) -> dict[str, bytes]:
    """From the flash itself, since the board's timer would print into a reply."""
    offset, size = Firmware.read(build.firmware).files_region or (0, 0)
    return filesystem.read_files(filesystem.mount(rig.flash[offset:][:size]))


def flash(build: Build, rig: Rig, flags: list[str], *expected: str, fails: bool = False) -> None:
    with rig.serial_port() as port, _device(build, port) as device:
        _glovebox(["flash", *device, "--lib", str(build.firmware.parent), *flags], expected, fails)


def _doctor(rig: Rig, *expected: str, flags: Sequence[str] = ()) -> None:
    with rig.serial_port() as port:
        _glovebox(["doctor", "--device", port, *flags], expected, fails=False)


@contextmanager
def _device(build: Build, port: str) -> Iterator[list[str]]:
    """The flags that name the board. A folder stands in for CircuitPython's drive."""
    if build.runtime == "micropython":
        yield ["--device", port]
        return
    with tempfile.TemporaryDirectory() as drive:
        Path(drive, "boot_out.txt").write_text("CircuitPython 10.2.1; Raspberry Pi Pico with rp2040")
        yield ["--device", drive, "--port", port]


def _glovebox(args: list[str], expected: tuple[str, ...], fails: bool) -> None:
    command = [sys.executable, "-m", "glovebox_tools", *args]
    done = subprocess.run(command, input="", capture_output=True, text=True, check=False)
    said = done.stdout + done.stderr
    is_plain = "Traceback" not in done.stderr and bool(done.returncode) == fails
    expect(is_plain and all(words in said for words in expected), f"{args[0]} said {said!r}, not {expected}.")
