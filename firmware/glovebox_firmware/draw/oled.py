"""The OLED's frame: eight pages of 128 columns, drawn a page-high strip at a time."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from glovebox_engine.viper import micropython, ptr8
from glovebox_firmware.draw.font import BEYOND_ASCII, GLYPHS, STARTS
from glovebox_firmware.page import page_only

if TYPE_CHECKING:
    from typing import Protocol

    class Names(Protocol):
        colours: tuple[bytes, bytes]

        def named(self, text: str, room: int = 0) -> str: ...


WIDTH: Final = 128
_BLANK = bytes(WIDTH)
_SOLID = b"\xff" * WIDTH
_DOUBLED = b"\x00\x03\x0c\x0f\x30\x33\x3c\x3f\xc0\xc3\xcc\xcf\xf0\xf3\xfc\xff"  # four bits, each twice


def columns(text: str) -> bytes:
    """Text as a page-high strip. A character that the font lacks is shown as a box."""
    glyphs, starts, codes = GLYPHS, STARTS, text.encode()
    if len(codes) > len(text):
        codes = _codes(codes)
    return b"".join([glyphs[starts[code] : starts[code + 1]] for code in codes])


def _codes(utf8: bytes) -> bytes:
    """Each character's place in the font. A chip steps through bytes far faster than through a string."""
    codes = bytearray()
    for at in range(len(utf8)):
        if utf8[at] < 0x80:
            codes.append(utf8[at])
        elif utf8[at] >= 0xC0:  # the first of a character's bytes
            codes.append(128 + BEYOND_ASCII.find(utf8[at:].decode()[0]))
    return bytes(codes)


@micropython.viper
def _invert(strip: ptr8, size: int) -> int:
    for x in range(size):
        strip[x] ^= 255
    return size


def inverse(strip: bytes) -> bytes:
    flipped = bytearray(strip)
    _invert(flipped, len(flipped))
    return bytes(flipped)


def wrap(text: str, width: int = WIDTH - 2) -> list[str]:
    """Text broken into lines that fit. A word too long for a line is split."""
    lines = []
    for paragraph in text.split("\n"):
        line, used = "", 0
        for word in paragraph.split(" "):
            size = len(columns(word))
            if line and used + size > width:
                lines.append(line[:-1])
                line, used = "", 0
            rest = word
            while size > width:
                lines.append(rest[: width // 7])
                rest = rest[width // 7 :]
                size = len(columns(rest))
            line += rest + " "
            used += size + 3
        lines.append(line[:-1])
    return lines


class Oled:
    """Remembers what each part shows, so a screen can draw itself whole and pay only for what changed."""

    def __init__(self) -> None:
        self.pages = [bytearray(WIDTH) for _ in range(8)]
        self.touched = 255  # a bit for each page drawn on since the last send
        self.clipped = ""  # the last text that did not fit; the tests demand that there is none
        self.cast: Names | None = None  # who P1 and P2 are
        self._parts: dict[int, object] = {}

    def clear(self, first: int = 0, count: int = 8) -> None:
        for page in range(first, first + count):
            self.put(page, 0, _BLANK)
        self._parts = {at: key for at, key in self._parts.items() if not first <= at >> 7 < first + count}

    def changed(self, page: int, x: int, key: object) -> bool:
        """Whether the part that starts here must be drawn again, as its key is not the last one."""
        at = page << 7 | x
        if self._parts.get(at) == key:
            return False
        self._parts[at] = key
        return True

    def put(self, page: int, x: int, strip: bytes | bytearray) -> None:
        if x + len(strip) > WIDTH:
            strip = strip[: WIDTH - x]
        self.pages[page][x : x + len(strip)] = strip
        self.touched |= 1 << page

    def text(
        self, page: int, left: str, right: str = "", bar: bool = False, x: int = 0, width: int = WIDTH
    ) -> None:
        """Fill a field with text at its two ends, dark on light if it is a `bar`."""
        if not self.changed(page, x, (left, right, bar)):
            return
        if self.cast:
            left, _, right = self.cast.named(left + "\t" + right, width - (3 if right else 1)).partition("\t")
        start, end = b"\0" + columns(left), columns(right) if right else b""
        if bar:
            start, end = inverse(start), inverse(end)
        gap = width - len(start) - len(end)
        if gap < (2 if left and right else 0):
            self.clipped = left + " " + right
        self.put(page, x, (start + (_SOLID if bar else _BLANK)[: max(gap, 0)] + end)[:width])

    def named(self, text: str, room: int = 0) -> str:
        return self.cast.named(text, room) if self.cast else text

    def centred(self, page: int, text: str) -> None:
        if self.changed(page, 0, text):
            self._centre(page, columns(self.named(text, WIDTH)), text)

    def paragraph(self, page: int, count: int, text: str, centred: bool = False) -> None:
        """Wrap text over this many pages."""
        lines = wrap(self.named(text), WIDTH - 2 - 4 * centred)
        if len(lines) > count:
            self.clipped = text
        for row, line in enumerate((lines + [""] * count)[:count]):
            (self.centred if centred else self.text)(page + row, line)

    def headline(self, page: int, text: str, bar: bool = False) -> None:
        """Centred text of double size on this page and the next, or if that is too wide, two lines."""
        if not self.changed(page, 0, text):
            return
        text = self.named(text, WIDTH // 2)
        strip = columns(text)
        lines = wrap(text) + [""] if 2 * len(strip) > WIDTH + 2 else []
        if len(lines) > 3:
            self.clipped = text
        for half in (0, 1):
            if lines:
                self._centre(page + half, columns(lines[half]), text, bar)
            else:
                wide = bytearray(2 * len(strip[:-1]))
                for x in range(len(wide) >> 1):
                    wide[2 * x] = wide[2 * x + 1] = _DOUBLED[strip[x] >> 4 * half & 15]
                self._centre(page + half, bytes(wide), text, bar)

    @page_only
    def words(self) -> list[str]:
        """The text on show, a line for each page that has some, for the page to read out."""
        lines: dict[int, list[str]] = {}
        for at in sorted(self._parts):
            key = self._parts[at]
            for part in key if isinstance(key, tuple) else (key,):
                if part and isinstance(part, str):
                    lines.setdefault(at >> 7, []).append(part)
        return [self.named(" ".join(lines[page])) for page in sorted(lines)]

    @page_only
    def line(self, page: int) -> list[tuple[int, str]]:
        """Each text on a line that `text` or `centred` has filled, with the column where it begins."""
        key = self._parts.get(page << 7)
        if isinstance(key, str):
            return [((WIDTH + 1 - len(columns(key))) // 2, key)]
        if not (isinstance(key, tuple) and isinstance(key[0], str)):
            return []
        left, _, right = self.named(key[0] + "\t" + key[1], WIDTH - (3 if key[1] else 1)).partition("\t")
        return [(1, left), (WIDTH - len(columns(right)), right)]

    def _centre(self, page: int, strip: bytes, text: str, bar: bool = False) -> None:
        if len(strip) > WIDTH:
            self.clipped = text
        self.put(page, 0, _SOLID if bar else _BLANK)
        self.put(page, max(0, WIDTH + 1 - len(strip)) // 2, inverse(strip) if bar else strip)
