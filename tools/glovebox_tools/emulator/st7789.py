"""A 240x240 LCD as its SPI bytes see it: an ST7789, whose memory has 80 more rows than the glass."""

import numpy as np
from numpy.typing import NDArray

_COLUMNS, _ROWS, _SEEN = 240, 320, 240
_MIRROR_ROWS, _MIRROR_COLUMNS, _EXCHANGE, _BGR = 0x80, 0x40, 0x20, 0x08
_RGB565 = 5
_NOISE = 0xA5C3


class St7789:
    def __init__(self, turn: int = 0) -> None:
        """The glass is mounted so that a picture needs `turn` quarter turns to be upright."""
        self._turn = turn
        self._memory = np.full((_ROWS, _COLUMNS), _NOISE, np.uint16)
        self.reset()

    def reset(self) -> None:
        """Every register goes to its reset value. The memory stays."""
        self.awake = self._on = self._inverted = False
        self._order, self._format = 0, 6
        self._window = {0x2A: (0, _COLUMNS - 1), 0x2B: (0, _ROWS - 1)}
        self._code, self._data, self._written = 0, b"", 0
        self._glass: NDArray[np.uint16] | None = None

    def command(self, codes: bytes) -> None:
        for code in codes:
            self._code, self._data, self._written = code, b"", 0
            if code == 0x01:
                self.reset()
            elif code in (0x10, 0x11):
                self.awake, self._glass = code == 0x11, None
            elif code in (0x20, 0x21):
                self._inverted, self._glass = code == 0x21, None
            elif code in (0x28, 0x29):
                self._on, self._glass = code == 0x29, None

    def data(self, data: bytes) -> None:
        self._data += data
        given = self._data
        if self._code == 0x2C:
            whole = len(given) & ~1
            self._data = given[whole:]
            self._store(np.frombuffer(given[:whole], ">u2"))
        elif self._code in self._window and len(given) >= 4:
            self._window[self._code] = int.from_bytes(given[:2]), int.from_bytes(given[2:4])
        elif self._code == 0x36:
            self._order = given[0]
        elif self._code == 0x3A:
            self._format = given[0] & 7

    def glass(self) -> NDArray[np.uint16]:
        """RGB565 by row and column, as a player sees it if the backlight is on."""
        if self._glass is None:
            pixels = np.rot90(self._memory[:_SEEN], self._turn)
            # This kind of glass shows a negative unless the chip inverts.
            lit = pixels if self._inverted else ~pixels
            self._glass = np.array(lit if self.awake and self._on else np.zeros_like(lit), order="C")
        return self._glass

    def _store(self, pixels: NDArray[np.uint16]) -> None:
        (left, right), (top, bottom) = self._window[0x2A], self._window[0x2B]
        width, height = right + 1 - left, bottom + 1 - top
        if width < 1 or height < 1:
            return
        down, across = np.divmod((self._written + np.arange(len(pixels))) % (width * height), width)
        self._written += len(pixels)
        rows, columns = (
            (left + across, top + down) if self._order & _EXCHANGE else (top + down, left + across)
        )
        inside = (rows < _ROWS) & (columns < _COLUMNS)
        rows = _ROWS - 1 - rows if self._order & _MIRROR_ROWS else rows
        columns = _COLUMNS - 1 - columns if self._order & _MIRROR_COLUMNS else columns
        if self._format != _RGB565:  # the other formats are not modelled
            pixels = np.full_like(pixels, _NOISE)
        if self._order & _BGR:
            pixels = (pixels << 11 | pixels & 0x07E0 | pixels >> 11).astype(np.uint16)
        self._memory[rows[inside], columns[inside]] = pixels[inside]
        self._glass = None
