"""A menu whose rows each have a picture on the lights, for somebody who cannot read them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from glovebox_engine import catalog
from glovebox_firmware.draw.colours import GRAY, WHITE, picture
from glovebox_firmware.draw.oled import columns
from glovebox_firmware.screens.menu import Entry, Menu

if TYPE_CHECKING:
    from glovebox_firmware.screens.base import Screen, Shell

GO = "..G...... ..GG..... ..GGG.... ..GGGG... ..GGGGG.. ..GGGG... ..GGG.... ..GG..... ..G......"
CUP = "......... .1111111. 1.11111.1 1.11111.1 .1111111. ...111... ....1.... ..AAAAA.."
CLOCK = "..WWWWW.. .W.....W. W...A...W W...A...W W...AAA.W W.......W W.......W .W.....W. ..WWWWW.."


def initial(words: str, colour: str = "W") -> str:
    """A picture of their first letter, for something that has no other."""
    strip = (bytes(3) + columns(words[:1]) + bytes(6))[1:10]
    return "".join([colour if column >> row & 1 else "." for row in range(8) for column in strip])


def cup_picture(key: int) -> str:
    """Each cup that is under way has a colour of its own."""
    return CUP.replace("1", "G2W"[key % 3])


def picture_of(name: str) -> str:
    about = catalog.about(name)
    return about.PICTURE or initial(about.TITLE, "WAG12"[about.ID % 5])


class PictureMenu(Menu):
    """A picture may leave out its lowest rows. Under it, a row of dots shows which value is chosen."""

    def __init__(self, app: Shell, parent: Screen | None, title: str, entries: list[Entry]) -> None:
        super().__init__(app, parent, title, entries)
        self.backdrop = self
        self._shown = "", bytes(81)  # the last picture, as reading one takes a few milliseconds

    def light(self, cells: bytearray) -> None:
        entry = self.entries[self.at]
        if entry.picture != self._shown[0]:
            self._shown = entry.picture, (picture(entry.picture) + bytes(81))[:81]
        cells[:] = self._shown[1]
        count = len(entry.values)
        for at in range(count if count <= 9 else 0):
            cells[72 + (9 - count) // 2 + at] = WHITE if at == entry.index else GRAY
