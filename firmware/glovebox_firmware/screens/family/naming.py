"""Giving a player a name: a ready-made one, or letter by letter. The page can also take it typed."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Final

from glovebox_firmware.buttons import BACK, DOWN, LEFT, NONE, OK, RIGHT, UP
from glovebox_firmware.draw.symbols import ARROWS
from glovebox_firmware.page import key_lights_only, page_only
from glovebox_firmware.saves import roster
from glovebox_firmware.screens.base import Screen
from glovebox_firmware.screens.menu import Entry, Menu

if TYPE_CHECKING:
    from glovebox_firmware.draw.oled import Oled
    from glovebox_firmware.screens.base import Shell

_READY_MADE = ("Mum", "Dad", "Turbo", "Dash", "Pip", "Gran", "Grandpa", "Mom", "Fox", "Zoom", "Bee")
_KEYS = "abcdefghij" + "klmnopqrst" + "uvwxyz-'._" + "1234567890"  # _ is a space
_ACROSS: Final = 10
_DONE: Final = 4  # the row under the letters


class Names(Menu):
    def __init__(self, app: Shell, parent: Screen, id: int, take: Callable[[str], None]) -> None:
        """For the player with this id, or with -1 for a new one."""
        self._id, self._take = id, take
        entries = [self._entry(name) for name in _READY_MADE if not roster.refusal(app.saves, name)]
        super().__init__(app, parent, "Choose a name", [Entry("Spell a name", self._spell)] + entries)

    def offer(self, name: str) -> str:
        """Take this name, or say why not."""
        name = " ".join(name.split())
        refusal = roster.refusal(self.app.saves, name, self._id)
        if not refusal:
            self._take(name)
        return refusal

    @page_only
    def typed(self, text: str) -> str:
        return self.offer(text)

    def _entry(self, name: str) -> Entry:
        return Entry(name, lambda: self._take(name))

    def _spell(self) -> None:
        self.app.show(Speller(self.app, self))


class Speller(Screen):
    """Each word begins with a capital."""

    def __init__(self, app: Shell, names: Names) -> None:
        super().__init__(app, names)
        self._names = names
        self._name = self._refusal = ""
        self._row = self._column = 0

    def press(self, button: int) -> None:
        name, self._refusal = self._name, ""
        if button in (UP, DOWN):
            self._row = (self._row + (1 if button == DOWN else -1)) % (_DONE + 1)
        elif button in (LEFT, RIGHT) and self._row != _DONE:
            self._column = (self._column + (1 if button == RIGHT else -1)) % _ACROSS
        elif button == BACK:
            self._name = name[:-1]
            if not name:
                self.leave()
        elif button != OK:
            self._refusal = "Here, use the arrows and OK"
        elif self._row == _DONE:
            self._refusal = self._names.offer(name)
        elif len(name) == roster.NAME_SIZE:
            self._refusal = "That is all %d: go to Done" % roster.NAME_SIZE
        else:
            letter = _KEYS[self._row * _ACROSS + self._column].replace("_", " ")
            self._name += letter.upper() if name[-1:] in ("", " ", "-") else letter

    @key_lights_only
    def live_buttons(self) -> list[int]:
        return [UP, DOWN, OK, BACK] + [LEFT, RIGHT] * (self._row != _DONE)

    @page_only
    def typed(self, text: str) -> str:
        return self._names.offer(text)

    @page_only
    def button_at(self, page: int, x: int) -> int:
        if not 0 <= page - 2 <= _DONE:
            return NONE
        self._row, self._column = page - 2, max(0, min(_ACROSS - 1, (x - 4) // 12))
        return OK

    def draw(self, oled: Oled) -> None:
        oled.text(0, "Name: " + self._name + "_" * (len(self._name) < roster.NAME_SIZE), bar=True)
        for at, key in enumerate(_KEYS):
            row, column = divmod(at, _ACROSS)
            chosen = (row, column) == (self._row, self._column)
            oled.text(2 + row, " " + key.upper(), "", chosen, 4 + 12 * column, 12)
        oled.text(6, " Done", "", self._row == _DONE, 48, 30)
        if self._refusal:
            oled.text(7, self._refusal, bar=True)
        else:
            oled.text(7, ARROWS + " OK pick", "BACK rub out" if self._name else "BACK")
