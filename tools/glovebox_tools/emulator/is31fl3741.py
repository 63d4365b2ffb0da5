"""Adafruit's 13x9 matrix as its I2C bytes see it: an IS31FL3741, and the way that its LEDs are wired."""

_ADDRESS = 0x30
_PAGE_SIZES = (180, 171, 180, 171, 64)
_UNLOCK, _PAGE, _ID = 0xFE, 0xFD, 0xFC
_KEY, _RESET, _RESET_KEY = 0xC5, 0x3F, 0xAE
_PEAK_MA = 383 / 2.2  # with the board's 2.2k resistor, and every scale at its highest
_LINES = 9  # each is lit in turn
_ROW_OF_LINE = (6, 5, 4, 3, 2, 1, 8, 7, 0)


def _wiring() -> list[int]:
    """The channel behind red, green and blue of each LED, row by row."""
    channels = [0] * 351
    for channel in range(351):
        # Each line's first 30 channels come first, and then each line's last 9.
        line, along = divmod(channel, 30) if channel < 270 else divmod(channel - 270, 9)
        x = along // 3 + (0 if channel < 270 else 10)
        colour = ("GRB" if x % 2 or x == 12 else "BGR")[along % 3]
        channels[3 * (13 * _ROW_OF_LINE[line] + x) + "RGB".index(colour)] = channel
    return channels


_CHANNELS = _wiring()


class Is31fl3741:
    pull_ups = True

    def __init__(self) -> None:
        self.most_ma = 0.0  # the highest that `milliamps` has been
        self.plug_in()

    def plug_in(self) -> None:
        self.plugged = True
        self._pages = [bytearray(size) for size in _PAGE_SIZES]
        self._page, self._register, self._unlocked = 0, 0, False

    def unplug(self) -> None:
        self.plug_in()
        self.plugged = False

    def hears(self, address: int) -> bool:
        return self.plugged and address == _ADDRESS

    answers = hears

    def write(self, message: bytes) -> None:
        """Take what follows the address in one transfer: a register, and values from there on."""
        self._register, values = message[0], message[1:]
        if not values:
            return
        if self._register == _UNLOCK:
            self._unlocked = values[0] == _KEY
        elif self._register == _PAGE:
            self._page = values[0] if self._unlocked and values[0] < len(self._pages) else self._page
            self._unlocked = False
        elif (self._page, self._register, values[0]) == (4, _RESET, _RESET_KEY):
            self.plug_in()
        else:
            page = self._pages[self._page]
            values = values[: max(0, len(page) - self._register)]
            page[self._register : self._register + len(values)] = values
            self.most_ma = max(self.most_ma, self.milliamps)

    def read(self) -> int:
        page, register = self._pages[self._page], self._register
        self._register += 1
        return _ADDRESS << 1 if register == _ID else page[register] if register < len(page) else 0

    @property
    def current(self) -> int:
        """The global current, out of 256, or 0 while it is shut down."""
        return self._pages[4][1] * (self._pages[4][0] & 1)

    @property
    def milliamps(self) -> float:
        return sum(self._levels()) / 255 * self.current / 256 * _PEAK_MA / _LINES

    def picture(self) -> bytes:
        """R, G and B for 13 by 9 LEDs, row by row, before the global current scales them."""
        levels = self._levels()
        return bytes(levels[channel] for channel in _CHANNELS) if self.current else bytes(351)

    def _levels(self) -> list[int]:
        levels, scales = self._pages[0] + self._pages[1], self._pages[2] + self._pages[3]
        return [level * scale // 255 for level, scale in zip(levels, scales, strict=True)]
