"""The maker's menu, and the self-test of buttons, LEDs and screen."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from glovebox_firmware.buttons import BACK, LEFT, NAMES, UP
from glovebox_firmware.draw.colours import BLUE, GREEN, RED, WHITE
from glovebox_firmware.draw.symbols import EMPTY, TICK
from glovebox_firmware.screens.base import Screen
from glovebox_firmware.screens.menu import Entry, Menu
from glovebox_firmware.screens.workshop.guided_setup import ScreenType, draw_border, unadorned

if TYPE_CHECKING:
    from glovebox_firmware.draw.oled import Oled
    from glovebox_firmware.screens.base import Shell

_FILLS = ((RED, "red"), (GREEN, "green"), (BLUE, "blue"), (WHITE, "white"))
_WALK_MS: Final = 150
_STUCK_MS: Final = 3000


def _warn_of_stuck_button(app: Shell, oled: Oled) -> None:
    """For a screen that has had no press for a while."""
    held = app.port.held()
    for button, name in enumerate(NAMES):
        if held >> button & 1:
            oled.text(7, "Is %s stuck down?" % name.upper(), bar=True)
            return


class Workshop(Menu):
    def __init__(self, app: Shell, parent: Screen) -> None:
        entries = [
            Entry("Guided set-up", lambda: app.show(ScreenType(app, self))),
            Entry("Test the buttons", lambda: app.show(ButtonTest(app, self))),
            Entry("Test the LEDs", lambda: app.show(LedTest(app, self))),
            Entry("Test the screen", lambda: app.show(EdgeTest(app, self))),
        ]
        if app.port.parts:
            from glovebox_firmware.screens.workshop.part_tests import adapt

            adapt(app, self, entries)
        super().__init__(app, parent, "Set-up and self-test", entries)
        self.period = _STUCK_MS

    def pulse(self, oled: Oled, cells: bytearray) -> None:
        self.draw(oled)
        _warn_of_stuck_button(self.app, oled)


class ButtonTest(Screen):
    def __init__(self, app: Shell, parent: Screen) -> None:
        super().__init__(app, parent)
        self.period = _STUCK_MS
        self._seen = 0
        self._last = -1

    def press(self, button: int) -> None:
        if button == self._last == BACK:
            self.leave()
        self._seen |= 1 << button
        self._last = button

    def draw(self, oled: Oled) -> None:
        fitted = self.app.port.fitted
        done = "All %d work" % bin(fitted).count("1")
        oled.text(0, done if self._seen == fitted else "Press every button", bar=True)
        for button, name in enumerate(NAMES):
            if not fitted >> button & 1:
                continue
            label = "%s %s" % (TICK if self._seen >> button & 1 else EMPTY, name.upper())
            oled.text(1 + button % 6, label, "", button == self._last, 12 + button // 6 * 52, 46)
        oled.text(7, "BACK twice leaves")

    def pulse(self, oled: Oled, cells: bytearray) -> None:
        self.draw(oled)
        _warn_of_stuck_button(self.app, oled)


class LedTest(Screen):
    """Every LED in each colour, then one LED walking the board in reading order."""

    def __init__(self, app: Shell, parent: Screen) -> None:
        super().__init__(app, parent)
        self.backdrop = self
        self._stage = 0

    def enter(self) -> None:
        self.app.display.use(unadorned(self.app.settings))

    def leave(self) -> None:
        self.app.display.use(self.app.settings)
        super().leave()

    def press(self, button: int) -> None:
        self._stage += -1 if button in (LEFT, UP) else 1
        self.period = _WALK_MS if self._stage == len(_FILLS) else 0
        if button == BACK or not 0 <= self._stage <= len(_FILLS):
            self.leave()

    def draw(self, oled: Oled) -> None:
        oled.text(0, "LED test", "%d/5" % (self._stage + 1), bar=True)
        if self.period:
            oled.centred(2, "One light should walk")
            oled.centred(3, "each row, left to right")
            oled.centred(5, "Row %d, column %d" % (self.beat % 81 // 9 + 1, self.beat % 9 + 1))
        else:
            oled.centred(2, "All 81 should be")
            oled.centred(3, _FILLS[self._stage][1])
            oled.centred(5, "")
        oled.text(7, "OK next", "BACK")

    def light(self, cells: bytearray) -> None:
        cells[:] = bytes((0 if self.period else _FILLS[self._stage][0],)) * 81
        if self.period:
            cells[self.beat % 81] = WHITE

    def pulse(self, oled: Oled, cells: bytearray) -> None:
        self.draw(oled)
        self.light(cells)


class EdgeTest(Screen):
    def press(self, button: int) -> None:
        self.leave()

    def draw(self, oled: Oled) -> None:
        oled.centred(2, "The frame should be")
        oled.centred(3, "whole on all four sides")
        oled.centred(5, "OK close")
        draw_border(oled)
