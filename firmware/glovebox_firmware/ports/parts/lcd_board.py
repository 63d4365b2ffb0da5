"""The 81 lights as cars, roads and paths, above the words on an LCD."""

from __future__ import annotations

from array import array
from typing import TYPE_CHECKING, Final

from glovebox_engine.viper import micropython, ptr8, ptr16
from glovebox_firmware.draw.colours import palette
from glovebox_firmware.draw.shapes import KIND, WAY
from glovebox_firmware.ports.parts.lcd_art import HEIGHT, WIDTH, look
from glovebox_firmware.ports.parts.lcd_words import GAMMA, UNDER_BOARD, Words
from glovebox_firmware.ports.parts.st7789 import swapped

if TYPE_CHECKING:
    from glovebox_firmware.draw.lights import Lights
    from glovebox_firmware.port import Port
    from glovebox_firmware.ports.parts.buses import Buses, Config

LEFT: Final = 3
_FULL_DRIVE: Final = 70  # an LED's drive that the LCD shows at its brightest
_MIDDLE: Final = 2  # the brightness whose colours are used, as the setting moves the backlight
_BACKLIGHT = (6000, 14000, 28000, 45000, 65535)
_UNSHOWN: Final = 0xFFFF
_BUT_LOWEST_BITS: Final = 0xF7DE  # of red, green and blue


@micropython.viper
def _paint(out: ptr16, art: ptr8, inks: ptr16, corner: int, across: int, down: int) -> int:
    """Draw a cell column by column, reading the art from one of its corners. Gives the number of pixels."""
    at = 0
    for _ in range(WIDTH):
        source = corner
        stop = at + HEIGHT
        while at < stop:
            out[at] = inks[art[source] & 3]
            source += down
            at += 1
        corner += across
    return at


@micropython.viper
def _next_change(shown: ptr16, sources: ptr8, cells: ptr8, shapes: ptr8, place: int) -> int:
    """The first place from here on that is to look different, which is noted in `shown`, or else 81."""
    while place < 81:
        wanted = shapes[sources[place]] << 4 | cells[sources[place]]
        if wanted != shown[place]:
            shown[place] = wanted
            break
        place += 1
    return place


def screen_colours(colour_blind: int, own: bytes = b"") -> list[int]:
    """RGB565 for each index. An LED's light is linear in its drive, and an LCD's is not."""
    shades = [min(1, drive / _FULL_DRIVE) ** (1 / GAMMA) for drive in palette(colour_blind, _MIDDLE, own)]
    return [
        round(31 * shades[at]) << 11 | round(63 * shades[at + 1]) << 5 | round(31 * shades[at + 2])
        for at in range(0, len(shades), 3)
    ]


def between(one: int, other: int) -> int:
    return (one & _BUT_LOWEST_BITS) + (other & _BUT_LOWEST_BITS) >> 1


class Board:
    report = "board on the LCD"

    def __init__(self, words: Words) -> None:
        words.place(*UNDER_BOARD)
        self._words, self._lcd = words, words.lcd
        self._cell = memoryview(self._lcd.strip)[: WIDTH * HEIGHT]
        self._inks = array("H", bytes(8))
        self._shown = array("H", bytes(162))  # each place's shape times 16, plus its colour
        self._sources = bytearray(81)  # the cell at each place
        self._shapes = self._plain = bytearray(81)
        self._described = bytearray(81)  # the cells that `_shapes` goes with
        self._palette = b""
        self._style: object = None
        self._drawn = -1

    def show(self, lights: Lights) -> None:
        if lights.palette is not self._palette:
            self._follow(lights)
        if lights.drawn != self._drawn and not (lights.behind and lights.cells == self._described):
            self._shapes, self._described[:] = lights.describe() or self._plain, lights.cells
        self._drawn = lights.drawn
        shown, turns = self._shown, lights.settings.rotation
        painted = reached = -1  # what the strip holds, and the place that the open window has come to
        while (place := _next_change(shown, self._sources, lights.cells, self._shapes, max(0, reached))) < 81:
            row, column = divmod(place, 9)
            if place != reached or not column:
                self._lcd.window(LEFT + column * WIDTH, row * HEIGHT, (9 - column) * WIDTH, HEIGHT)
            if shown[place] != painted:
                painted = shown[place]
                self._paint(painted >> 4 & KIND | (painted >> 4) + turns & WAY, painted & 15)
            self._lcd.write(self._cell)
            reached = place + 1

    def _follow(self, lights: Lights) -> None:
        settings, self._palette = lights.settings, lights.palette
        self._words.bright = _BACKLIGHT[settings.brightness]
        if (settings.colour_blind, settings.rotation, lights.own) != self._style:
            self._style = settings.colour_blind, settings.rotation, lights.own
            self._colours = screen_colours(settings.colour_blind, lights.own)
            for cell in range(81):
                self._sources[lights.place(cell)] = cell
                if self._shown[cell]:  # a plain dark place is black in any style
                    self._shown[cell] = _UNSHOWN

    def _paint(self, shape: int, colour: int) -> None:
        art, ground, ink = look(shape, colour)
        inks, ground, ink = self._inks, self._colours[ground], self._colours[ink]
        inks[1], inks[2], inks[3] = swapped(between(ground, ink)), swapped(ground), swapped(ink)
        way = shape & 3
        if way == 0:
            _paint(self._lcd.strip, art, inks, (HEIGHT - 1) * WIDTH, 1, -WIDTH)  # type: ignore[arg-type]
        elif way == 3:
            _paint(self._lcd.strip, art, inks, WIDTH - 1, -1, WIDTH)  # type: ignore[arg-type]
        else:
            _paint(self._lcd.strip, art, inks, 0, 1, WIDTH)  # type: ignore[arg-type]


def attach(port: Port, buses: Buses, config: Config) -> Board:
    return Board(port.parts["screen"])
