"""A list to choose from, with entries that act and entries that step through values."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Final

from glovebox_engine.phrases import tr
from glovebox_firmware.buttons import BACK, DOWN, LEFT, NONE, OK, RIGHT, UP
from glovebox_firmware.draw import symbols
from glovebox_firmware.draw.oled import WIDTH, columns
from glovebox_firmware.draw.symbols import LEFT_RIGHT, TO_LEFT, TO_RIGHT, UP_DOWN
from glovebox_firmware.page import key_lights_only, page_only
from glovebox_firmware.screens.base import Screen
from glovebox_firmware.sounds import REFUSAL

if TYPE_CHECKING:
    from glovebox_firmware.draw.oled import Oled
    from glovebox_firmware.screens.base import Flow, Shell

_FINGER: Final = 10  # columns by which a tap may miss


class Entry:
    def __init__(
        self,
        label: str,
        act: Callable[[], None] | None = None,
        values: Sequence[str] = (),
        index: int = 0,
        notes: Sequence[str] = (),
        opens: Flow | None = None,
        side: Entry | None = None,
        picture: str = "",
    ) -> None:
        """`act` is called when it is chosen or its value changes. `notes` has one line, or one a value.

        `side` is a shortcut that RIGHT takes, such as the quick form of a game. A `PictureMenu` shows
        the `picture`.
        """
        self.label = label
        self.act = act
        self.values = values
        self.index = index
        self.notes = notes
        self.opens = opens
        self.side = side
        self.picture = picture

    def note(self) -> str:
        return self.notes[self.index % len(self.notes)] if self.notes else ""


def _value(entry: Entry, chosen: bool) -> str:
    """What stands at the right of its row."""
    value = entry.values[entry.index] if entry.values else ""
    if value:
        return TO_LEFT + " %s " % value + TO_RIGHT if chosen else value + "  "
    return symbols.RIGHT + entry.side.label if entry.side and chosen else ""


class Menu(Screen):
    top = 1  # the page of the first entry
    rows = 6  # with fewer, and none above, the page below them has the entry's note
    back = "BACK"

    def __init__(self, app: Shell, parent: Screen | None, title: str, entries: list[Entry]) -> None:
        super().__init__(app, parent)
        self.title = title
        self.entries = entries
        self.at = 0
        self._refusal = ""

    def press(self, button: int) -> None:
        entry = self.entries[self.at]
        self._refusal = ""
        if button in (UP, DOWN):
            self.at = (self.at + (1 if button == DOWN else -1)) % len(self.entries)
        elif button == BACK and self.back:
            self.leave()
        elif button == OK or (entry.values and button in (LEFT, RIGHT)):
            if entry.values:
                entry.index = (entry.index + (-1 if button == LEFT else 1)) % len(entry.values)
            self._choose(entry)
        elif button == RIGHT and entry.side:
            self._choose(entry.side)
        else:
            self.refuse(tr("Here, use %s and OK") % UP_DOWN)

    @key_lights_only
    def live_buttons(self) -> list[int]:
        entry = self.entries[self.at]
        live = [UP, DOWN] if len(self.entries) > 1 else []
        live += [LEFT, RIGHT] if entry.values else [RIGHT] if entry.side else []
        return live + [OK] * bool(entry.values or entry.act or entry.opens) + [BACK] * bool(self.back)

    @page_only
    def tap_line(self, page: int) -> None:
        """A row with values is first made current, so that its note is read before it changes."""
        at = self.at - self.at % self.rows + page - self.top
        if 0 <= page - self.top < self.rows and at < len(self.entries):
            steps, self.at = at == self.at, at
            if steps or not self.entries[at].values:
                self.press(OK)

    @page_only
    def button_at(self, page: int, x: int) -> int:
        """The current row ends in its shortcut, or in its value between two arrows."""
        entry = self.entries[self.at]
        size = len(columns(_value(entry, True)))
        if not size or page != self.top + self.at % self.rows or x < WIDTH - size - _FINGER:
            return NONE
        return LEFT if entry.values and x < WIDTH - size // 2 else RIGHT

    def refuse(self, why: str) -> None:
        self._refusal, self.sound = why, REFUSAL

    def _choose(self, entry: Entry) -> None:
        if entry.opens:
            self.app.open(entry.opens)
        elif entry.act:
            entry.act()

    def draw_heading(self, oled: Oled) -> None:
        more = "%d/%d" % (self.at + 1, len(self.entries)) if len(self.entries) > self.rows else ""
        oled.text(0, self.title, more, bar=True)

    def draw(self, oled: Oled) -> None:
        self.draw_heading(oled)
        # A page at a time: scrolling by lines would resend the whole OLED at every press.
        first = self.at - self.at % self.rows
        for row in range(self.rows):
            if first + row < len(self.entries):
                entry, chosen = self.entries[first + row], first + row == self.at
                oled.text(
                    self.top + row, (TO_RIGHT + " " if chosen else "  ") + entry.label, _value(entry, chosen)
                )
            else:
                oled.text(self.top + row, "")
        entry = self.entries[self.at]
        if self.top + self.rows < 7:
            oled.text(6, entry.note(), bar=True)
        more = (
            "%d/%d" % (self.at + 1, len(self.entries))
            if self.top > 1 and len(self.entries) > self.rows
            else ""
        )
        if self._refusal:
            oled.text(7, self._refusal, bar=True)
        else:
            oled.text(
                7,
                tr("%s move  %s change") % (UP_DOWN, LEFT_RIGHT)
                if entry.values
                else tr("%s move  OK pick") % UP_DOWN,
                more or self.back,
            )
