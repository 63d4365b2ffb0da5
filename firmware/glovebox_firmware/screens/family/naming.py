"""Giving a player a name: a ready-made one, or letter by letter. The page can also take it typed."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Final

from glovebox_engine.phrases import tr
from glovebox_firmware.buttons import BACK, DOWN, LEFT, NONE, OK, RIGHT, UP
from glovebox_firmware.draw.letters import lower, upper
from glovebox_firmware.draw.symbols import ARROWS
from glovebox_firmware.page import key_lights_only, page_only
from glovebox_firmware.saves import roster
from glovebox_firmware.screens.base import Screen
from glovebox_firmware.screens.menu import Entry, Menu
from glovebox_firmware.sounds import REFUSAL

if TYPE_CHECKING:
    from glovebox_firmware.draw.oled import Oled
    from glovebox_firmware.screens.base import Shell

_READY_MADE = (
    tr("Mum"),
    tr("Dad"),
    tr("Turbo"),
    tr("Dash"),
    tr("Pip"),
    tr("Gran"),
    tr("Grandpa"),
    tr("Mom"),
    tr("Fox"),
    tr("Zoom"),
    tr("Bee"),
)
_KEYS = "abcdefghij" + "klmnopqrst" + "uvwxyz-'._" + "1234567890"  # _ is a space
# What the key for accents makes of the last letter, press by press.
_ACCENTS = "aáàâäãæa eéèêëe iíìîïi oóòôöõœo uúùûüu nñn cçc sßs yÿy"
_ACROSS: Final = 10
_DONE: Final = 4  # the row under the letters


class Names(Menu):
    def __init__(self, app: Shell, parent: Screen, id: int, take: Callable[[str], None]) -> None:
        """For the player with this id, or with -1 for a new one."""
        self._id, self._take = id, take
        entries = [self._entry(name) for name in _READY_MADE if not roster.refusal(app.saves, name)]
        super().__init__(app, parent, tr("Choose a name"), [Entry(tr("Spell a name"), self._spell)] + entries)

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
        self._on_accents = False  # beside Done

    def press(self, button: int) -> None:
        name, self._refusal = self._name, ""
        if button in (UP, DOWN):
            self._row = (self._row + (1 if button == DOWN else -1)) % (_DONE + 1)
            self._on_accents = False
        elif button in (LEFT, RIGHT) and self._row != _DONE:
            self._column = (self._column + (1 if button == RIGHT else -1)) % _ACROSS
        elif button in (LEFT, RIGHT):
            self._on_accents = not self._on_accents
        elif button == BACK:
            self._name = name[:-1]
            if not name:
                self.leave()
        elif button != OK:
            self._refusal = tr("Here, use the arrows and OK")
        elif self._on_accents:
            self._accent()
        elif self._row == _DONE:
            self._refusal = self._names.offer(name)
        elif len(name) == roster.NAME_SIZE:
            self._refusal = tr("That is all %d: go to Done") % roster.NAME_SIZE
        else:
            letter = _KEYS[self._row * _ACROSS + self._column].replace("_", " ")
            self._name += letter.upper() if name[-1:] in ("", " ", "-") else letter
        if self._refusal:
            self.sound = REFUSAL

    def _accent(self) -> None:
        last = self._name[-1:]
        at = _ACCENTS.find(lower(last)) if last.strip() else -1
        if at < 0:
            self._refusal = tr("First pick its plain letter")
        else:
            self._name = self._name[:-1] + (_ACCENTS if last == lower(last) else upper(_ACCENTS))[at + 1]

    @key_lights_only
    def live_buttons(self) -> list[int]:
        return [UP, DOWN, LEFT, RIGHT, OK, BACK]

    @page_only
    def typed(self, text: str) -> str:
        return self._names.offer(text)

    @page_only
    def button_at(self, page: int, x: int) -> int:
        if not 0 <= page - 2 <= _DONE:
            return NONE
        self._row, self._column = page - 2, max(0, min(_ACROSS - 1, (x - 4) // 12))
        self._on_accents = self._row == _DONE and x < 40
        return OK

    def draw(self, oled: Oled) -> None:
        oled.text(0, tr("Name: %s") % self._name + "_" * (len(self._name) < roster.NAME_SIZE), bar=True)
        for at, key in enumerate(_KEYS):
            row, column = divmod(at, _ACROSS)
            chosen = (row, column) == (self._row, self._column)
            oled.text(2 + row, " " + key.upper(), "", chosen, 4 + 12 * column, 12)
        oled.text(6, " áèöñ", "", self._on_accents, 4, 28)
        oled.text(6, " " + tr("Done"), "", self._row == _DONE and not self._on_accents, 48, 36)
        if self._refusal:
            oled.text(7, self._refusal, bar=True)
        else:
            oled.text(7, tr("%s OK pick") % ARROWS, tr("BACK rub out") if self._name else "BACK")
