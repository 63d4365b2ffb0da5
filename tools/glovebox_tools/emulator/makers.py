"""Other people's drivers and demos, run on the emulated chip against our models of the displays.

A misreading of a datasheet could be in both a model and our driver. It would not be in theirs as well.
docs/development/emulator.md names the files, which go in the folder of runtimes.
"""

import ast
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

from glovebox_firmware.buttons import NAMES
from glovebox_tools.chip.strip import strip
from glovebox_tools.chip.wiring import load
from glovebox_tools.emulator.chip import NotRun, expect
from glovebox_tools.emulator.images import Build
from glovebox_tools.emulator.rig import Rig
from glovebox_tools.emulator.twins import stop_at_repl

WAVESHARE_DEMO = "Pico-LCD-1.3.py"
_RED, _GREEN, _BLUE, _WHITE = 0xF800, 0x07E0, 0x001F, 0xFFFF
# The middle of the square that Waveshare's demo fills while a button is down.
_SQUARES = {
    "ok": (223, 30),
    "back": (223, 90),
    "up": (75, 75),
    "down": (75, 165),
    "left": (30, 120),
    "right": (120, 120),
}
SPI = "from machine import Pin, SPI\nspi = SPI({bus}, {hertz}, sck=Pin({sck}), mosi=Pin({mosi}))\n"
_LOADER = """\
import sys
class Module: pass
def load(name, source):
    names = dict(__name__=name)
    exec(source, names)
    module = sys.modules[name] = Module()
    for key in names:
        setattr(module, key, names[key])
    package = name.partition(".")[0]
    globals()[package] = sys.modules.setdefault(package, Module())
"""
_CORNERS = """\
out = lambda number: Pin(number, Pin.OUT)
lines = dict(reset=out({reset}), dc=out({dc}), cs=out({cs}), backlight=out({backlight}))
lcd = st7789py.ST7789(spi, 240, 240, color_order=st7789py.RGB, **lines)
def corners(turn):
    lcd.rotation(turn)
    lcd.fill(st7789py.WHITE)
    lcd.fill_rect(0, 0, 20, 10, st7789py.RED)
    lcd.fill_rect(220, 0, 20, 10, st7789py.GREEN)
    lcd.fill_rect(0, 230, 20, 10, st7789py.BLUE)
"""
SH1106 = "screen = sh1106.SH1106_SPI(128, 64, spi, Pin({dc}), Pin({reset}), Pin({cs}), rotate=180)\n"
_DIAGONAL = "screen.line(0, 0, 63, 63, 1)\nscreen.pixel(127, 0, 1)\nscreen.show()"
_GRADIENT = """\
import board
from adafruit_is31fl3741.adafruit_rgbmatrixqt import Adafruit_RGBMatrixQT
matrix = Adafruit_RGBMatrixQT(board.STEMMA_I2C(), allocate=adafruit_is31fl3741.PREFER_BUFFER)
matrix.set_led_scaling(255)
matrix.global_current, matrix.enable = 5, True
for at in range(117):
    matrix.pixel(at % 13, at // 13, at << 16 | (at + 117) << 8 | 255 - at % 20)
matrix.show()
"""
MATRIX_FILES = (
    "adafruit_register/__init__.py",
    "adafruit_register/i2c_bit.py",
    "adafruit_register/i2c_struct.py",
    "adafruit_is31fl3741/__init__.py",
    "adafruit_is31fl3741/adafruit_rgbmatrixqt.py",
)


def makers_drivers(build: Build) -> str:
    seen = [check(build) for check in _checks(build)]
    if not seen:
        raise NotRun("no maker's driver is known for this box's displays on this runtime.")
    return "; ".join(seen)


def _checks(build: Build) -> Iterator[Callable[[Build], str]]:
    parts = build.wiring.parts if build.wiring else {}
    drivers = {part.name for part in parts.values()}
    if "st7789" in drivers:
        yield _st7789py
    if is_waveshare(build):
        yield _waveshare
    if "sh1106" in drivers:
        yield _sh1106 if build.runtime == "micropython" else _console
    if "is31fl3741" in drivers and build.runtime == "circuitpython":
        yield _adafruit_matrix


def is_waveshare(build: Build) -> bool:
    return bool(build.wiring and build.wiring.parts.get("screen") == load("pico-lcd-1.3").parts["screen"])


def source(build: Build, name: str) -> str:
    path = build.firmware.parent / name
    if not path.is_file():
        raise NotRun(f"{path.parent} has no {name}.")
    return path.read_text(encoding="utf-8")


def at_repl(build: Build, *files: str) -> Rig:
    """A box at the REPL with these modules imported. They are typed in, as CircuitPython's drive is shut."""
    sources = {name: source(build, name) for name in files}
    rig = build.rig()
    stop_at_repl(rig)
    rig.execute(_LOADER)
    for name, text in sources.items():
        module = ".".join(Path(name).with_suffix("").parts).removesuffix(".__init__")
        lean = ast.unparse(ast.parse(strip(text, build.runtime)))
        rig.execute(f"load({module!r}, {lean.replace('from . ', f'from {Path(name).parent} ')!r})")
    return rig


def _waveshare(build: Build) -> str:
    rig = at_repl(build)
    rig.start(source(build, WAVESHARE_DEMO))

    def filled() -> set[str]:
        glass = rig.named.lcd_picture()
        return {name for name, (x, y) in _SQUARES.items() if glass[y, x] != _WHITE}

    rig.run_until(lambda: not filled(), "the demo's white screen")
    for name, (x, y) in _SQUARES.items():
        rig.set_button(NAMES.index(name), True)
        rig.run_until(lambda name=name: filled() == {name}, f"the square of {name.upper()} alone", 2000)  # type: ignore[misc]
        rig.run(100)
        colour = int(rig.named.lcd_picture()[y, x])
        # The demo's red is 0x07E0 with its bytes swapped, which has a trace of blue.
        expect(colour == 0xE007, f"the demo's red square is {colour:#06x}.")
        rig.set_button(NAMES.index(name), False)
    return "Waveshare's demo filled the right square, in red, for each of six buttons"


def _st7789py(build: Build) -> str:
    assert build.wiring
    config = build.wiring.parts["screen"].config
    rig = at_repl(build, "st7789py.py")
    rig.execute((SPI + _CORNERS).format(hertz=24_000_000, **config))
    wanted = np.full((240, 240), _WHITE)
    wanted[:10, :20], wanted[:10, 220:], wanted[230:, :20] = _RED, _GREEN, _BLUE
    for turn in range(4):
        rig.execute(f"corners({turn})")
        rig.run(1)
        upright = np.rot90(rig.named.lcd_picture(), turn - build.wiring.parts["screen"].number("turn"))
        expect(np.array_equal(upright, wanted), f"st7789py's corners are wrong at {turn} quarter turns.")
    return "st7789py drew its corners right at all four turns"


def _sh1106(build: Build) -> str:
    assert build.wiring
    rig = at_repl(build, "sh1106.py")
    rig.execute((SPI + SH1106 + _DIAGONAL).format(hertz=8_000_000, **build.wiring.parts["screen"].config))
    rig.run(1)
    wanted = bytearray(1024)
    for x, y in [(127, 0), *zip(range(64), range(64), strict=True)]:
        wanted[y // 8 * 128 + x] |= 1 << y % 8
    expect(rig.oled.picture() == wanted, "the sh1106 driver's diagonal is wrong.")
    return "the sh1106 driver drew its diagonal and its corner"


def _console(build: Build) -> str:
    """A board's own build starts its display itself, and knows which way up it is."""
    rig = build.rig()
    rig.interrupt()
    rig.execute(
        "import board, displayio, vectorio\n"
        "white = displayio.Palette(1)\nwhite[0] = 0xFFFFFF\ngroup = displayio.Group()\n"
        "group.append(vectorio.Rectangle(pixel_shader=white, width=5, height=3, x=0, y=1))\n"
        "board.DISPLAY.root_group = group"
    )
    wanted = (b"\x0e" * 5).ljust(1024, b"\0")
    rig.run_until(lambda: rig.oled.picture() == wanted, "displayio's rectangle in the top left corner", 2000)
    return "the build's own display driver drew a rectangle in the top left corner"


def _adafruit_matrix(build: Build) -> str:
    rig = at_repl(build, *MATRIX_FILES)
    rig.execute(_GRADIENT)
    assert rig.named.matrix
    wanted = bytes(level for at in range(117) for level in (at, at + 117, 255 - at % 20))
    expect(rig.named.matrix.picture() == wanted, "Adafruit's driver lit the wrong LEDs.")
    return "Adafruit's matrix driver gave each of 117 LEDs its own colour"
