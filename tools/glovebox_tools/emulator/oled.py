"""A 128x64 OLED module as its bus sees it, with an SSD1306, SSD1309 or SH1106 behind the glass."""

from collections.abc import Callable
from typing import Literal, Protocol

Controller = Literal["ssd1306", "ssd1309", "sh1106"]

# How many argument bytes follow a command. A chip takes the arguments of a command that it does not know
# as commands of their own, which is how the wrong driver garbles a picture.
_SHARED = dict.fromkeys((0x81, 0xA8, 0xD3, 0xD5, 0xD9, 0xDA, 0xDB), 1)
_SSD = _SHARED | {0x20: 1, 0x21: 2, 0x22: 2}
_ARGUMENTS = {"ssd1306": _SSD | {0x8D: 1, 0xAD: 1}, "ssd1309": _SSD, "sh1106": _SHARED | {0xAD: 1}}
_PAGE_MODE = 2
MIRRORED = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))


class Oled:
    """The SSD1309 is the awkward kind, which does nothing until its reset line has been pulsed."""

    def __init__(
        self,
        controller: Controller = "ssd1306",
        address: int = 0x3C,
        *,
        acknowledges: bool = True,
        pull_ups: bool = True,
    ) -> None:
        self.controller = controller
        self.address = address
        self.acknowledges = acknowledges
        self.pull_ups = pull_ups
        self._columns = 132 if controller == "sh1106" else 128
        self.plug_in()

    def unplug(self) -> None:
        self.plugged = self._on = False

    def plug_in(self) -> None:
        """Power up: dark, every register at its reset value, and noise in the memory."""
        self.plugged = True
        self.contrast = 0x7F
        self._ram = [bytearray(b"\xa5" * self._columns) for _ in range(8)]
        self._on = self._mirror_x = self._mirror_y = self._inverted = False
        self._pump = self.controller != "ssd1306"
        self._working, self._in_reset = self.controller != "ssd1309", False
        self._mode, self._page, self._column, self._start_line = _PAGE_MODE, 0, 0, 0
        self._column_range, self._page_range = (0, 127), (0, 7)
        self._command: list[int] = []

    def hold_in_reset(self, held: bool) -> None:
        if self.plugged and self.controller == "ssd1309" and held != self._in_reset:
            self.plug_in()
            self._working, self._in_reset = not held, held

    @property
    def lit(self) -> bool:
        return self._on and self._pump

    def hears(self, address: int) -> bool:
        return self.plugged and self._working and address == self.address

    def answers(self, address: int) -> bool:
        return self.acknowledges and self.hears(address)

    def write(self, message: bytes) -> None:
        """Take what follows the address in one transfer."""
        at = 0
        while at < len(message):
            control = message[at]
            end = at + 2 if control & 0x80 else len(message)
            for byte in message[at + 1 : end]:
                if control & 0x40:
                    self._store(byte)
                else:
                    self._collect(byte)
            at = end

    def reset(self) -> None:
        """This, `command` and `data` are for a module on SPI."""
        self.plug_in()

    def command(self, codes: bytes) -> None:
        self.write(b"\x00" + codes)

    def data(self, data: bytes) -> None:
        self.write(b"\x40" + data)

    def picture(self) -> bytes:
        """What the glass shows: eight pages of 128 columns, lowest bit on top."""
        if not self.lit:
            return bytes(1024)
        margin = (self._columns - 128) // 2
        pages = [bytes(page[margin : margin + 128]) for page in self._ram]
        if self._start_line:
            columns = [int.from_bytes(column, "little") for column in zip(*pages, strict=True)]
            rolled = [(column << 64 | column) >> self._start_line for column in columns]
            pages = [bytes(column >> 8 * page & 0xFF for column in rolled) for page in range(8)]
        # The glass is mounted so that the picture is upright with both scans reversed.
        if not self._mirror_x and self.controller == "sh1106":
            pages = [page[::-1] for page in pages]
        if not self._mirror_y:
            pages = [page.translate(MIRRORED) for page in reversed(pages)]
        shown = b"".join(pages)
        return bytes(byte ^ 0xFF for byte in shown) if self._inverted else shown

    def _store(self, byte: int) -> None:
        if self._column < self._columns:
            # An SSD1306 mirrors columns as they are written, so what it already holds stays put.
            mirrored = not self._mirror_x and self.controller != "sh1106"
            self._ram[self._page][127 - self._column if mirrored else self._column] = byte
        self._column += 1
        if self.controller != "sh1106" and self._column > self._column_range[1]:
            self._column = self._column_range[0]
            if self._mode != _PAGE_MODE:
                first, last = self._page_range
                self._page = first if self._page >= last else self._page + 1

    def _collect(self, byte: int) -> None:
        self._command.append(byte)
        if len(self._command) > _ARGUMENTS[self.controller].get(self._command[0], 0):
            (code, *arguments), self._command = self._command, []
            if arguments:
                self._set(code, arguments)
            else:
                self._obey(code)

    def _set(self, code: int, arguments: list[int]) -> None:
        first, last = arguments[0], arguments[-1]
        if code == 0x81:
            self.contrast = first
        elif code == 0x20:
            self._mode = first & 3
        elif code == 0x21:
            self._column, self._column_range = first & 127, (first & 127, last & 127)
        elif code == 0x22:
            self._page, self._page_range = first & 7, (first & 7, last & 7)
        elif code == 0x8D:
            self._pump = bool(first & 4)
        elif code == 0xAD and self.controller == "sh1106":
            self._pump = bool(first & 1)

    def _obey(self, code: int) -> None:
        if code < 0x20 and self._mode == _PAGE_MODE:
            nibble = code & 15
            self._column = self._column & 15 | nibble << 4 if code & 0x10 else self._column & 0xF0 | nibble
        elif code & 0xF8 == 0xB0 and self._mode == _PAGE_MODE:
            self._page = code & 7
        elif code & 0xC0 == 0x40:
            self._start_line = code & 63
        elif code & 0xFE == 0xA0:
            self._mirror_x = bool(code & 1)
        elif code & 0xFE == 0xA6:
            self._inverted = bool(code & 1)
        elif code & 0xFE == 0xAE:
            self._on = bool(code & 1)
        elif code & 0xF0 == 0xC0:
            self._mirror_y = bool(code & 8)


class I2cPart(Protocol):
    plugged: bool
    pull_ups: bool

    def hears(self, address: int) -> bool: ...
    def answers(self, address: int) -> bool: ...
    def write(self, message: bytes) -> None: ...


class BitListener:
    """The module's end of an I2C bus whose two lines are being moved by code. It hears only writes."""

    def __init__(self, oled: I2cPart, deliver: Callable[[bytes], None]) -> None:
        self.busy = False
        self.acknowledging = False  # the module is holding SDA low; only addresses are answered
        self._oled, self._deliver = oled, deliver
        self._scl = self._sda = True
        self._bits = ""

    def move(self, scl: bool, sda: bool) -> None:
        """The levels that the chip now leaves the lines at."""
        if scl and self._scl and sda != self._sda:  # a start or a stop
            heard, self._bits, self.busy = self._heard(), "", not sda
            if heard and self._oled.hears(heard[0] >> 1):
                self._deliver(heard[1:])
        elif self.busy and scl and not self._scl:
            self._bits += "01"[sda]
        elif not scl:
            self.acknowledging = len(self._bits) == 8 and self._oled.answers(self._heard()[0] >> 1)
        self._scl, self._sda = scl, sda

    def _heard(self) -> bytes:
        return bytes(int(self._bits[at : at + 8], 2) for at in range(0, len(self._bits) - 7, 9))
