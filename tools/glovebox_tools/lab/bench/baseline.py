"""What a screen would cost if it were drawn with the usual drivers' text, pixel and show calls."""

from glovebox_firmware import pins
from glovebox_firmware.draw.oled import WIDTH, Oled
from glovebox_tools.emulator import makers
from glovebox_tools.emulator.chip import NotRun
from glovebox_tools.emulator.images import Build
from glovebox_tools.emulator.twins import stop_at_repl
from glovebox_tools.simulator.device import Device

_DRAW = f"""\
import machine, neopixel, ssd1306
bus = machine.I2C({pins.OLED_I2C}, sda=machine.Pin({pins.OLED_SDA}), scl=machine.Pin({pins.OLED_SCL}))
oled = ssd1306.SSD1306_I2C(128, 64, bus)
matrix = neopixel.NeoPixel(machine.Pin({pins.LED_DATA}), 81)
send = matrix.write
def draw():
    send()  # marks the start on the wire
    oled.fill(0)
    for text, x, y in texts:
        oled.text(text, x, y, 1)
    for at in range(0, len(pixels), 2):
        oled.pixel(pixels[at], pixels[at + 1], 1)
    oled.show()
    for at in range(81):
        matrix[at] = colours[at]
    send()
"""
_TIME = """\
import time
def draw():
    screen.fill(0)
    for text, x, y in texts:
        screen.text(text, x, y, 1)
    for at in range(0, len(pixels), 2):
        screen.pixel(pixels[at], pixels[at + 1], 1)
    for at in range(cells):
        screen.fill_rect(at % 9 * 26, 114 + at // 9 * 14, 24, 12, at)
    screen.show()
start = time.ticks_us()
draw()
print(time.ticks_diff(time.ticks_us(), start) / 1000)
"""
_AS_AT_POWER_ON = "import machine\nmachine.freq(125_000_000, 48_000_000)\n"
_TIME_MATRIX = """\
import board, supervisor
from adafruit_is31fl3741.adafruit_rgbmatrixqt import Adafruit_RGBMatrixQT
matrix = Adafruit_RGBMatrixQT(board.STEMMA_I2C(), allocate=adafruit_is31fl3741.PREFER_BUFFER)
start = supervisor.ticks_ms()
for at in range(81):
    matrix.pixel(at % 9, at // 9, at)
matrix.show()
print(supervisor.ticks_ms() - start & 0xFFFF)
"""


class _Transcript(Oled):
    """Notes the text and draws only the rest."""

    def __init__(self) -> None:
        super().__init__()
        self.texts: list[tuple[str, int, int]] = []

    def text(
        self, page: int, left: str, right: str = "", bar: bool = False, x: int = 0, width: int = WIDTH
    ) -> None:
        self.texts.append((left + right, x, 8 * page))

    def centred(self, page: int, text: str) -> None:
        self.text(page, text)


def stock_ms(build: Build, device: Device) -> float | None:
    """The time to draw and send the screen that a simulated device is showing."""
    if build.runtime != "micropython" and not build.names_displays:
        return None  # CircuitPython's driver draws with a library that Glovebox does not install
    frame = _Transcript()
    device.app.screen.draw(frame)
    lit = [(x, y) for y in range(64) for x in range(WIDTH) if frame.pages[y >> 3][x] >> (y & 7) & 1]
    pixels = bytes(axis for pixel in lit for axis in pixel)
    if build.names_displays:
        try:
            return _makers_ms(build, f"texts, pixels = {frame.texts!r}, {pixels!r}\n")
        except NotRun:
            return None
    rig = build.rig()
    stop_at_repl(rig)
    rig.execute(_DRAW)
    rig.execute(f"texts, pixels, colours = {frame.texts!r}, {pixels!r}, {device.frames.leds!r}\ndraw()")
    rig.run(1)
    start, end = rig.led_wire.transfers[-2:]
    return end.end_ms - start.end_ms


def _makers_ms(build: Build, picture: str) -> float | None:
    """By Waveshare's demo driver, the community's SH1106 one, or on CircuitPython Adafruit's matrix alone."""
    assert build.wiring
    screen, lights = (build.wiring.parts.get(role) for role in ("screen", "lights"))
    if build.runtime == "circuitpython":
        if not (lights and lights.name == "is31fl3741"):
            return None
        return float(makers.at_repl(build, *makers.MATRIX_FILES).execute(_TIME_MATRIX))
    if screen and screen.name == "sh1106":
        rig = makers.at_repl(build, "sh1106.py")
        rig.execute((makers.SPI + makers.SH1106).format(hertz=10_000_000, **screen.config))
    elif makers.is_waveshare(build):
        rig = makers.at_repl(build)
        rig.execute(f"__name__ = 'demo'\n{makers.source(build, makers.WAVESHARE_DEMO)}")
        rig.execute(f"{_AS_AT_POWER_ON}screen = LCD_1inch3()")
    else:
        return None
    return float(rig.execute(f"{picture}cells = {81 * rig.named.with_board}\n{_TIME}"))
