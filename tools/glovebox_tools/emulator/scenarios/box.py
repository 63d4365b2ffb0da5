"""The box through its life: power-on, power cuts, idling, a faulty OLED, errors and updates."""

import subprocess
import sys
import tempfile
from pathlib import Path

from glovebox_engine import catalog
from glovebox_engine.match import Match
from glovebox_engine.opponent import CHAMPION, PERSON
from glovebox_firmware import VERSION
from glovebox_firmware.app import DIM_MS, App
from glovebox_firmware.buttons import DOWN, OK
from glovebox_tools.emulator.chip import expect
from glovebox_tools.emulator.heap import HEAP_PROBE, heap_kb
from glovebox_tools.emulator.images import Build
from glovebox_tools.emulator.oled import Oled
from glovebox_tools.emulator.rig import ERASE_MS
from glovebox_tools.emulator.saved import INSTANT, game_log, good_move, make_log
from glovebox_tools.emulator.twins import Twins, prepared_rig, read_log, stop_at_repl
from glovebox_tools.simulator.autoplay import presses_for

_SEED = 2
_TWO_ERRORS = """\
faults = [ValueError("second"), ValueError("first")]
def next_press(take=port.next_press):
    button = take()
    if button >= 0:
        raise faults.pop()
    return button
port.next_press = next_press
"""


def first_power_on(build: Build) -> str:
    rig = build.rig(safe_mode_wait=not build.seeks_radio, erase_ms=ERASE_MS)
    twins = Twins(rig, build.runtime)
    twins.device.app = App(twins.device.port)  # the simulator would skip the welcome
    twins.device.settle()
    twins.compare("At the first power-on")
    welcome_ms = rig.oled_wire.transfers[-1].end_ms
    expect(rig.led_wire.transfers[0].data == bytes(1024), "256 LEDs were not blanked first.")
    ready = f"Glovebox {VERSION} is ready: OLED at 0x3C"
    expect(rig.serial.received.count(ready.encode()) == 1, "the box did not say once that it was ready.")
    twins.press([OK, DOWN])
    rig.power_cycle()
    Twins(rig, build.runtime, twins.log).compare("At the second power-on")
    menu_ms = rig.oled_wire.transfers[-1].end_ms
    return f"welcome {welcome_ms:.0f} ms after the first power-on, menu {menu_ms:.0f} ms after the second"


def power_cut(build: Build) -> str:
    twins = Twins.resumed(build, Match("gearit", seed=_SEED))
    rig = twins.rig
    for _ in range(4):
        twins.play(good_move(twins.match))
    rig.power_cycle()
    twins = Twins(rig, build.runtime, twins.log)
    twins.resume()

    before = list(twins.match.moves)
    *presses, last = presses_for(twins.device.app, good_move(twins.match))
    twins.press(presses)
    twins.simulate(last)
    after = list(twins.match.moves)
    written = rig.chip.page_writes
    rig.set_button(last, True)
    rig.run_until(lambda: rig.chip.page_writes > written, "the move to be saved")
    twins = Twins(rig, build.runtime, read_log(rig, build.runtime))
    twins.resume()
    expect(list(twins.match.moves) in (before, after), "a cut while saving left neither game.")
    twins.play(good_move(twins.match))
    return twins.verdict("resumed after a cut at rest and a cut while saving")


def idle(build: Build) -> str:
    twins = Twins.resumed(build, Match("gearit", seed=_SEED))
    rig = twins.rig
    bright = rig.oled.contrast
    rig.run(DIM_MS - 4000)  # less the time since the press. CircuitPython's clock wraps on the way
    expect(rig.oled.contrast == bright, "the OLED dimmed early.")
    rig.run_until(lambda: rig.oled.contrast < bright, "the OLED to dim", 5000)
    rig.press(OK)
    twins.compare("After the waking press")
    expect(rig.oled.contrast == bright, "the OLED stayed dim.")
    return twins.verdict(f"dimmed after {DIM_MS // 1000} s, and the waking press made no move")


def oled_faults(build: Build) -> str:
    log = make_log(sh1106=1)
    rig = prepared_rig(build, log, Oled("sh1106", 0x3D))
    rig.plug_oled(False)
    twins = Twins(rig, build.runtime, log)
    home = twins.device.frames.wire
    for when in ("at power-on", "in use"):
        rig.run_until(lambda: len(rig.leds) == len(home) and rig.leds != home, f"a sign on the LEDs {when}")
        rig.plug_oled(True)
        twins.compare(f"After the OLED was missing {when}")
        rig.plug_oled(False)
        twins.device.press([DOWN])
        rig.press(DOWN)
    rig.plug_oled(True)
    twins.compare("After the OLED came back")
    rig.plug_oled(False)
    rig.run(400)
    rig.plug_oled(True)
    twins.compare("After the OLED was replugged between presses")
    return "an SH1106 at 0x3D came back after being missing at power-on, in use and at rest"


def no_pull_ups(build: Build) -> str:
    rig = prepared_rig(build, make_log(), Oled(pull_ups=False))
    rig.settle()
    if build.runtime == "micropython":
        expect(rig.shows("GLOVEBOX"), "there is no home screen.")
        return "the OLED worked on the chip's own pull-ups"
    expect(rig.shows("4.7k") and b"OLED no pull-ups" in rig.serial.received, "the cause was not named.")
    return "the OLED worked slowly, and said which resistors it lacks"


def last_error(build: Build) -> str:
    rig, writes = Twins.steady(build, make_log(), _TWO_ERRORS).rig, []
    for _ in range(2):
        rig.press(DOWN)
        rig.settle()
        writes.append(rig.chip.page_writes)
    expect(writes[0] == writes[1], "a second error was written to flash.")
    rig.interrupt()
    told = rig.serial.received.partition(b"last error:")[2].partition(b"End of error")[0]
    expect(b"ValueError: second" in told, "Ctrl-C did not tell the last error.")
    if build.runtime != "micropython":
        return "Ctrl-C told the last error"
    stop_at_repl(rig)
    filed = rig.execute("print(open('/glovebox-error.txt').read())")
    expect("Traceback" in filed and "ValueError: first" in filed, f"the error file holds {filed!r}.")
    return "Ctrl-C told the last error, and the first one outlasted a power cut"


def update(build: Build) -> str:
    twins = Twins.resumed(build, Match("gearit", seed=_SEED))
    rig = twins.rig
    twins.play(good_move(twins.match))
    if build.runtime == "micropython":
        lost = "glovebox_engine/tables/puzzles.bin"
        with rig.serial_port() as port:
            _command("mpremote", "connect", port, "rm", lost)
        rig.power_cycle()
        Twins(rig, build.runtime, twins.log).resume()
        with rig.serial_port() as port:
            said = _command("glovebox_tools", "flash", "--device", port, "--lib", str(build.firmware.parent))
        expect("Updated Glovebox" in said, f"flash missed the file that mpremote removed: {said}")
        done = "mpremote stopped a game and removed a file, and glovebox flash stopped one and mended it"
    else:
        # CircuitPython is updated through its USB drive, and the emulator has only the serial port.
        with rig.serial_port() as port, tempfile.TemporaryDirectory() as folder:
            _command("glovebox_tools", "pull", "--device", port, folder)
            expect(any(Path(folder).iterdir()), "pull wrote no record.")
        Twins(rig, build.runtime, twins.log).resume()
        rig.install(build.uf2)
        done = "glovebox pull stopped a game through mpremote, and the UF2 was installed again"
    twins = Twins(rig, build.runtime, twins.log)
    twins.resume()
    twins.play(good_move(twins.match))
    return twins.verdict(f"{done}; the game went on")


def heap(build: Build) -> str:
    figures = []
    for name in catalog.NAMES:
        twins = Twins.steady(
            build, game_log(Match(name, seed=_SEED), (PERSON, CHAMPION), INSTANT), HEAP_PROBE
        )
        twins.resume()
        for _ in range(2):
            twins.play(good_move(twins.match))
        live, free = heap_kb(twins.rig)
        figures.append(f"{catalog.title(name)} {live:.1f} KB live and {free:.1f} KB free")
    return f"at the fullest in two moves against the champion, {', '.join(figures)}"


def _command(module: str, *args: str) -> str:
    done = subprocess.run([sys.executable, "-m", module, *args], capture_output=True, text=True, check=False)
    expect(done.returncode == 0, f"{module} {args[0]} failed: {(done.stdout + done.stderr)[-400:]!r}")
    return done.stdout
