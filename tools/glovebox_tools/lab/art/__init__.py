"""Turns the glyph sheets in this folder into the firmware's bytes: `python -m glovebox_tools.art`.

A sheet is blocks of text: a line of names, then their pictures side by side, `#` for a lit pixel.
A name ending in `@8` is drawn at eight angles.
"""

import itertools
from collections.abc import Iterator
from pathlib import Path

from PIL import Image

import glovebox_firmware
from glovebox_firmware.draw import symbols

_FIRMWARE = Path(glovebox_firmware.__path__[0])
_HEADER = '"""Made by `python -m glovebox_tools.art` from {}. Edit that sheet, not this file."""\n\n'
_TURNED_SIZE = 24
_UNPRINTABLE = {"space": " ", "nbsp": "\xa0", "lacking": "\x7f"}


def modules() -> dict[Path, str]:
    """Each generated module's place and source."""
    return {_FIRMWARE / "draw/font.py": _font(), _FIRMWARE / "games/gearit/sprites.py": _sprites()}


def _pictures(sheet: str) -> Iterator[tuple[str, Image.Image]]:
    for block in (Path(__file__).parent / sheet).read_text(encoding="utf-8").strip().split("\n\n"):
        for name, *rows in zip(*(line.split() for line in block.splitlines()), strict=True):
            pixels = bytes(255 if pixel == "#" else 0 for row in rows for pixel in row)
            yield name, Image.frombytes("L", (len(rows[0]), len(rows)), pixels)


def _page(image: Image.Image, top: int) -> bytes:
    """Eight rows from `top` down, as the OLED takes them: a byte a column, lowest bit on top."""
    rows = range(max(top, 0), min(top + 8, image.height))
    return bytes(sum(1 << y - top for y in rows if image.getpixel((x, y))) for x in range(image.width))


def _pages(image: Image.Image) -> bytes:
    return b"".join(_page(image, top) for top in range(0, image.height, 8))


def _font() -> str:
    glyphs = {}
    for name, image in _pictures("font.txt"):
        character = name if len(name) == 1 else _UNPRINTABLE.get(name) or getattr(symbols, name)
        # A blank row on top keeps letters clear of an inverted bar's edge, unless an accent needs it.
        glyphs[character] = _page(image, image.height - 8) + b"\0"
    beyond = [character for character in glyphs if character > _UNPRINTABLE["lacking"]]
    small = "".join(each for each in beyond if each.islower() and each.upper() in beyond)
    paired = small + small.upper()
    others = paired + "".join(each for each in beyond if each not in paired)
    strips = [glyphs.get(character, b"") for character in "".join(map(chr, range(128))) + others]
    starts = [0, *itertools.accumulate(map(len, strips))]
    lines = "".join(f"    {strip!r}\n" for strip in strips if strip)
    rows = "".join(f"    {', '.join(map(str, starts[at : at + 16]))},\n" for at in range(0, len(starts), 16))
    return (
        f"{_HEADER.format('font.txt')}from array import array\nfrom typing import Final\n\n"
        "# The characters from code 128 up: PAIRS small letters, their capitals, and the rest.\n"
        f"BEYOND_ASCII = {others!r}\nPAIRS: Final = {len(small)}\n"
        f"GLYPHS = (\n{lines})\n"
        "# Where each code begins in GLYPHS. Code 127 is the mark for a character that the font lacks.\n"
        f'STARTS = array("H", [\n{rows}])\n'
    )


def _sprites() -> str:
    source = (
        _HEADER.format("gearit.txt") + "# A sprite is its pages one after another, and so are its angles.\n"
    )
    for label, image in _pictures("gearit.txt"):
        name, _, angles = label.partition("@")
        if angles:
            turns = [_turned(image, -360 * step / int(angles)) for step in range(int(angles))]
            source += f"{name} = (\n" + "".join(f"    {_pages(turn)!r}\n" for turn in turns) + ")\n"
        else:
            source += f"{name} = {_pages(image)!r}\n"
    return source


def _turned(image: Image.Image, degrees: float) -> Image.Image:
    square = Image.new("L", (_TURNED_SIZE - 1, _TURNED_SIZE - 1))
    square.paste(image, ((square.width - image.width) // 2, (square.height - image.height) // 2))
    return square.rotate(degrees, Image.Resampling.BILINEAR).point(lambda value: 255 * (value >= 128))
