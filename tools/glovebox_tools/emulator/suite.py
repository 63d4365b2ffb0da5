"""The scenarios of `glovebox emulate`. Each raises ChipError, or says in a line what it saw."""

import itertools
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from glovebox_engine import catalog
from glovebox_engine.game import DECK
from glovebox_engine.gearit.rules import GearIt
from glovebox_engine.match import Match
from glovebox_engine.opponent import CHAMPION, CLUB, PERSON
from glovebox_firmware.app import DIM_MS, App
from glovebox_firmware.buttons import DOWN, NONE, OK
from glovebox_firmware.screens.play import Play
from glovebox_tools.emulator.chip import ChipError
from glovebox_tools.emulator.images import Build
from glovebox_tools.emulator.oled import Oled
from glovebox_tools.emulator.rig import Rig
from glovebox_tools.emulator.twins import (
    Twins,
    make_log,
    port_source,
    prepared_rig,
    read_log,
    stop_at_repl,
    store_with,
)
from glovebox_tools.files import read_table
from glovebox_tools.simulator.autoplay import presses_for
from glovebox_tools.simulator.device import Device, as_saved

_SEED = 2
_NORMAL, _INSTANT = 1, 3
_ERASE_MS = 45
_BUSY_PROBE = """\
from glovebox_firmware.port import elapsed
pages, start = [bytearray(128) for _ in range(8)], port.ticks()
while elapsed(port.ticks(), start) < 1400:
    for page in pages:
        page[0] = page[127] = page[0] ^ 1
    port.show_oled(pages, 255)
    port.show_leds(bytearray(1024), 0)
    port.saving(True)
    port.store.begin(bytes(600))
    port.saving(False)
print([port.next_press() for _ in range(13)])
"""
_HEAP_PROBE = """\
import gc
gc.collect()
before = gc.mem_free()
{port}from glovebox_firmware.app import App
app = App(port)
try:
    app.run()
except KeyboardInterrupt:
    gc.collect()
    print(before - gc.mem_free(), gc.mem_free())
"""


def first_power_on(build: Build) -> str:
    rig = Rig(build.flash, safe_mode_wait=True, erase_ms=_ERASE_MS)
    twins = Twins(rig, build.runtime)
    twins.device.app = App(twins.device.port)  # the simulator would skip the welcome
    twins.device.settle()
    twins.compare("At the first power-on")
    welcome_ms = rig.oled_wire.transfers[-1].end_ms
    _expect(rig.led_wire.transfers[0].data == bytes(1024), "256 LEDs were not blanked first.")
    twins.press([OK, DOWN])
    rig.power_cycle()
    Twins(rig, build.runtime, twins.log).compare("At the second power-on")
    menu_ms = rig.oled_wire.transfers[-1].end_ms
    return f"welcome {welcome_ms:.0f} ms after the first power-on, menu {menu_ms:.0f} ms after the second"


def gearit(build: Build) -> str:
    seed = next(filter(_reaches_the_flag, itertools.count()))
    twins = _resumed(build, Match("gearit", seed=seed), _INSTANT, CLUB)
    match = twins.match
    while not match.game.winner:
        twins.play(_good_move(match))
    return _verdict(build, twins, f"a race to the flag against the computer, {len(match.moves)} moves")


def easypass_opening(build: Build) -> str:
    twins = _resumed(build, Match("easypass"), _NORMAL)
    for _ in range(10):
        twins.play(_good_move(twins.match), numbers=False)
    return _verdict(build, twins, "the first ten moves, animated, without the number buttons")


def easypass_ending(build: Build) -> str:
    match = Match("easypass")
    while not match.game.winner:
        match.play(_good_move(match))
    moves = list(match.moves)
    match.rewind(len(moves) - 10)
    twins = _resumed(build, match, _INSTANT)
    match = twins.match
    while not match.game.winner:
        twins.play(moves[len(match.moves)])  # the app plays a forced move by itself
    return _verdict(build, twins, f"the last ten of {len(moves)} moves")


def power_cut(build: Build) -> str:
    twins = _resumed(build, Match("gearit", seed=_SEED), _INSTANT)
    rig = twins.rig
    for _ in range(4):
        twins.play(_good_move(twins.match))
    rig.power_cycle()
    twins = Twins(rig, build.runtime, twins.log)
    twins.resume()

    before = list(twins.match.moves)
    *presses, last = presses_for(twins.device.app, _good_move(twins.match))
    twins.press(presses)
    twins.device.press([last])
    after = list(twins.match.moves)
    written = rig.chip.page_writes
    rig.set_button(last, True)
    rig.run_until(lambda: rig.chip.page_writes > written, "the move to be saved")
    twins = Twins(rig, build.runtime, read_log(rig, build.runtime))
    twins.resume()
    _expect(list(twins.match.moves) in (before, after), "a cut while saving left neither game.")
    twins.play(_good_move(twins.match))
    return _verdict(build, twins, "resumed after a cut at rest and a cut while saving")


def busy_buttons(build: Build) -> str:
    rig = Rig(build.flash, erase_ms=_ERASE_MS)
    stop_at_repl(rig)
    rig.execute(port_source(build.runtime))
    rig.start(_BUSY_PROBE)
    rig.run(50)
    for button in range(12):
        rig.press(button, hold_ms=70, bounces=button)  # CircuitPython misses a tap that fits inside an erase
        rig.run(30)
    queued = rig.finish().strip()
    _expect(queued == str([*range(12), NONE]), f"twelve presses arrived as {queued}.")
    _expect(rig.chip.erases > 0, "the flash was never erased.")
    return f"twelve bouncing presses queued in order through drawing and {rig.chip.erases} flash erases"


def idle(build: Build) -> str:
    twins = _resumed(build, Match("gearit", seed=_SEED), _INSTANT)
    rig = twins.rig
    bright = rig.oled.contrast
    rig.run(DIM_MS - 1000)  # CircuitPython's clock wraps on the way
    _expect(rig.oled.contrast == bright, "the OLED dimmed early.")
    rig.run_until(lambda: rig.oled.contrast < bright, "the OLED to dim", 2000)
    rig.press(OK)
    twins.compare("After the waking press")
    _expect(rig.oled.contrast == bright, "the OLED stayed dim.")
    return _verdict(build, twins, f"dimmed after {DIM_MS // 1000} s, and the waking press made no move")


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


def update(build: Build) -> str:
    twins = _resumed(build, Match("gearit", seed=_SEED), _INSTANT)
    rig = twins.rig
    twins.play(_good_move(twins.match))
    if build.runtime == "micropython":
        lost = "glovebox_firmware/screens/lesson.mpy"
        with rig.serial_port() as port:
            _command("mpremote", "connect", port, "rm", lost)
        rig.power_cycle()
        Twins(rig, build.runtime, twins.log).resume()
        with rig.serial_port() as port:
            said = _command("glovebox_tools", "flash", "--device", port, "--lib", str(build.firmware.parent))
        _expect("Updated Glovebox" in said, f"flash missed the file that mpremote removed: {said}")
        done = "mpremote stopped a game and removed a file, and glovebox flash stopped one and mended it"
    else:
        # CircuitPython is updated through its USB drive, and the emulator has only the serial port.
        with rig.serial_port() as port, tempfile.TemporaryDirectory() as folder:
            _command("glovebox_tools", "pull", "--device", port, folder)
            _expect(any(Path(folder).iterdir()), "pull wrote no record.")
        Twins(rig, build.runtime, twins.log).resume()
        rig.install(build.uf2)
        done = "glovebox pull stopped a game through mpremote, and the UF2 was installed again"
    twins = Twins(rig, build.runtime, twins.log)
    twins.resume()
    twins.play(_good_move(twins.match))
    return _verdict(build, twins, f"{done}; the game went on")


def heap(build: Build) -> str:
    figures = []
    for name in catalog.NAMES:
        log = make_log(as_saved(Match(name, seed=_SEED), _SEED, (PERSON, CHAMPION)), speed=_INSTANT)
        rig = prepared_rig(build, log)
        stop_at_repl(rig)
        rig.start(_HEAP_PROBE.format(port=port_source(build.runtime)))
        twins = Twins(rig, build.runtime, log)
        twins.resume()
        for _ in range(2):
            twins.play(_good_move(twins.match))
        rig.serial.write(b"\x03")
        live, free = (int(word) / 1024 for word in rig.finish().split())
        figures.append(f"{catalog.title(name)} {live:.1f} KB live and {free:.1f} KB free")
    return f"after two moves against the champion and Ctrl-C, {', '.join(figures)}"


SCENARIOS: dict[str, Callable[[Build], str]] = {
    scenario.__name__.replace("_", "-"): scenario
    for scenario in (
        first_power_on,
        gearit,
        easypass_opening,
        easypass_ending,
        power_cut,
        busy_buttons,
        idle,
        oled_faults,
        update,
        heap,
    )
}


def _resumed(build: Build, match: Match, speed: int, opponent: int = PERSON) -> Twins:
    log = make_log(as_saved(match, match.seed, (PERSON, opponent)), speed=speed)
    twins = Twins(prepared_rig(build, log), build.runtime, log)
    twins.resume()
    return twins


def _reaches_the_flag(seed: int) -> bool:
    """Whether neither car spins when `gearit` plays this deal."""
    log = make_log(as_saved(Match("gearit"), seed, (PERSON, CLUB)))
    device = Device(store_with(log))
    device.press([OK])
    assert isinstance(device.app.screen, Play)
    match = device.app.screen.match
    while not match.game.winner:
        device.press(presses_for(device.app, _good_move(match)))
    assert isinstance(match.game, GearIt)
    return match.game.length in match.game.position


def _good_move(match: Match) -> int:
    assert match.game.to_move != DECK
    opponent = catalog.part(match.name, "opponent").OPPONENT(read_table, "micropython")
    opponent.begin(match.game, CLUB, len(match.moves))
    while not opponent.step():
        pass
    move: int = opponent.move
    return move


def _verdict(build: Build, twins: Twins, played: str) -> str:
    _expect(b"Traceback" not in twins.rig.serial.received, "the app logged an error.")
    _expect(read_log(twins.rig, build.runtime) == twins.log, "the saves differ from the simulator's.")
    return f"{played}; {twins.compared} screens and the saves matched"


def _expect(holds: bool, complaint: str) -> None:
    if not holds:
        raise ChipError(complaint)


def _command(module: str, *args: str) -> str:
    done = subprocess.run([sys.executable, "-m", module, *args], capture_output=True, text=True, check=False)
    _expect(done.returncode == 0, f"{module} {args[0]} failed: {(done.stdout + done.stderr)[-400:]!r}")
    return done.stdout
