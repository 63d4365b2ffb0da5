"""What a board goes without: the drivers that its profile does not need, and what it has no room for."""

import ast
import functools
from pathlib import Path

import glovebox_firmware
from glovebox_tools.chip.fold import parsed
from glovebox_tools.chip.wiring import Wiring

_ROOT = Path(glovebox_firmware.__path__[0])
_PARTS = "glovebox_firmware.ports.parts"
_PART_TESTS = "glovebox_firmware.screens.workshop.part_tests"
_FOR_LEDS = {"glovebox_firmware.ports.neopixels"}
_FOR_I2C_OLED = {
    f"glovebox_firmware.ports.{name}"
    for name in (
        "oled",
        "slow_oled",
        "travel",
        "micropython_ssd1306",
        "circuitpython_ssd1306",
        "circuitpython_framebuf",
    )
}
# An RP2040 has too little memory to run these under CircuitPython, and a Pico W's drive has no room for them.
FULL_EDITION = ("glovebox_engine/easypass/backward.py", "glovebox_engine/easypass/proofs.py")
# A Pico W's CIRCUITPY drive has so little room that it gets these only along with an added game.
_FOR_ADDED_GAMES = (
    *(f"glovebox_engine/{name}.py" for name in ("added", "generalist", "learnt")),
    *(f"glovebox_firmware/screens/{name}.py" for name in ("house_kit", "plain_view")),
)


def no_room_for(runtime: str, board: str | None, has_added_games: bool) -> tuple[str, ...]:
    """The paths of the files that this board goes without."""
    if runtime != "circuitpython" or board not in ("pico", "pico-w"):
        return ()
    return FULL_EDITION + _FOR_ADDED_GAMES * (board == "pico-w" and not has_added_games)


def left_out(wiring: Wiring | None) -> set[str]:
    """The modules that a board with this wiring, or else a Pico's, has no use for."""
    drivers = {f"{_PARTS}.{path.stem}" for path in (_ROOT / "ports/parts").glob("[a-z]*.py")}
    optional = {*drivers, _PARTS, _PART_TESTS, *_FOR_LEDS, *_FOR_I2C_OLED}
    needed = [*_FOR_LEDS] * (not wiring or wiring.leds >= 0)
    needed += [*_FOR_I2C_OLED] * (not wiring or wiring.sda >= 0)
    if wiring and wiring.parts:
        needed += [_PARTS, _PART_TESTS, f"{_PARTS}.micropython_buses", f"{_PARTS}.circuitpython_buses"]
        needed += [f"{_PARTS}.{part.driver.module}" for part in wiring.parts.values()]
    for module in needed:
        needed += _imports(module) & optional - {*needed}
    return optional - {*needed}


def unused_libraries(wiring: Wiring | None) -> set[str]:
    """The makers' drivers that a board with this wiring has no use for."""
    if not wiring:
        return set()
    return {*["neopixel"] * (wiring.leds < 0), *["ssd1306", "adafruit_ssd1306"] * (wiring.sda < 0)}


@functools.cache
def _imports(module: str) -> frozenset[str]:
    """What it imports as it loads, which leaves out what only the type checker reads."""
    found: set[str] = set()
    for node in parsed(module).body:
        if isinstance(node, ast.ImportFrom):
            found |= {node.module or "", *(f"{node.module}.{alias.name}" for alias in node.names)}
    return frozenset(found)
