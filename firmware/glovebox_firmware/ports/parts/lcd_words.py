"""The words across the whole width of an LCD: 15 of its columns for every 8 of theirs.

A pixel that two of theirs share takes a grey between them, so that every stroke has the same weight.
"""

from __future__ import annotations

from array import array
from typing import TYPE_CHECKING, Final

from glovebox_engine.viper import micropython, ptr8, ptr16, ptr32
from glovebox_firmware.port import OLED_DIM, OLED_ON
from glovebox_firmware.ports.parts.st7789 import SIDE, Lcd, swapped

if TYPE_CHECKING:
    from glovebox_firmware.port import Port
    from glovebox_firmware.ports.parts.buses import Buses, Config

# The words' top row and the height of each page, alone on the LCD and under the board.
ALONE = (56, 16)
UNDER_BOARD = (128, 14)
GAMMA = 2.2
_SHADES: Final = 32  # a pixel is 8 parts across and 4 down
_AT_ONCE: Final = 32  # columns of a page that fit the LCD's strip
_WORTH_A_WINDOW: Final = 16  # fewer unchanged columns are quicker to send than to skip
_DIM: Final = 2000
_BRIGHT: Final = 45000


@micropython.viper
def _next_run(new: ptr8, old: ptr8, column: int) -> int:
    """The next columns in which two pages differ, in whole eights: the first times 256 plus the end, or 0."""
    first = end = 0
    while column < 128 and (end == 0 or column < end + _WORTH_A_WINDOW):
        if new[column] != old[column]:
            if end == 0:
                first = column & 120
            end = (column & 120) + 8
        column += 1
    return first << 8 | end


@micropython.viper
def _stretch(
    at: int, out: ptr16, greys: ptr16, cover: ptr32, half: int, page: ptr8, column: int, end: int
) -> int:
    """Draw these columns of a page from pixel `at`, `half` pixels for each four dots. Gives the next pixel.

    One multiplication blends four pixels, a byte each. The eighth is drawn over if `half` is 7.
    """
    left = 15  # the parts of this column that are yet to be drawn
    while column < end:
        weight = left if left < 8 else 8
        this = page[column] << 1
        following = page[column + 1] << 1 if left < 8 else this
        for _ in range(2):
            if (this | following) & 30:
                shades = cover[this & 30] * weight + cover[following & 30] * (8 - weight)
                out[at] = greys[shades & 255]
                out[at + 1] = greys[shades >> 8 & 255]
                out[at + 2] = greys[shades >> 16 & 255]
                out[at + 3] = greys[shades >> 24]
                shades = cover[this & 30 | 1] * weight + cover[following & 30 | 1] * (8 - weight)
                out[at + 4] = greys[shades & 255]
                out[at + 5] = greys[shades >> 8 & 255]
                out[at + 6] = greys[shades >> 16 & 255]
                out[at + 7] = greys[shades >> 24]
            else:
                out[at] = out[at + 1] = out[at + 2] = out[at + 3] = 0
                out[at + 4] = out[at + 5] = out[at + 6] = out[at + 7] = 0
            at += half
            this >>= 4
            following >>= 4
        left -= 8
        if left <= 0:
            left += 15
            column += 1
    return at


class Words:
    report = "LCD ST7789"
    milliamps = 60

    def __init__(self, lcd: Lcd) -> None:
        self.lcd = lcd
        self.bright = _BRIGHT
        self._shown = [bytearray(128) for _ in range(8)]
        greys = [round(31 * (shade / _SHADES) ** (1 / GAMMA)) for shade in range(_SHADES + 1)]
        self._greys = array("H", [swapped(grey << 11 | grey * 63 // 31 << 5 | grey) for grey in greys])
        self._flipped, self._level = 0, OLED_ON
        self._resend, self._relight = False, True
        self.place(*ALONE)

    def place(self, top: int, height: int) -> None:
        """Before anything is shown."""
        self._top, self._height, half = top, height, height // 2
        # For each four dots of theirs and each pixel that those become, how many of its parts are lit.
        cover = bytearray(128)
        for part in range(4 * half):
            for four in range(16):
                cover[8 * four + part // 4] += four >> part // half & 1
        self._cover = array("I", cover)

    def configure(self, sh1106: int, flipped: int, level: int) -> None:
        self._resend = self._resend or flipped != self._flipped
        self._flipped, self._level, self._relight = flipped, level, True

    def show(self, pages: list[bytearray], touched: int) -> bool:
        for index in range(8):
            page, shown = pages[index], self._shown[index]
            if self._resend or (touched >> index & 1 and page != shown):
                run = 128 if self._resend else _next_run(page, shown, 0)
                while run:
                    self._send(index, page, run >> 8, run & 255)
                    run = _next_run(page, shown, run & 255)
                shown[:] = page
        if self._relight:
            self.lcd.light(self.bright if self._level == OLED_ON else _DIM if self._level == OLED_DIM else 0)
        self._resend = self._relight = False
        return True

    def watch(self) -> None:
        """SPI cannot tell whether the display is there."""

    def _send(self, index: int, page: bytearray, first: int, end: int) -> None:
        lcd, height = self.lcd, self._height
        top = (SIDE - self._top - 8 * height if self._flipped else self._top) + index * height
        lcd.window(first * 15 >> 3, top, (end - first) * 15 >> 3, height, self._flipped)
        while first < end:
            stop = min(end, first + _AT_ONCE)
            size = _stretch(0, lcd.strip, self._greys, self._cover, height >> 1, page, first, stop)
            lcd.write(memoryview(lcd.strip)[:size])
            first = stop


def attach(port: Port, buses: Buses, config: Config) -> Words:
    return Words(Lcd(port, buses, config))
