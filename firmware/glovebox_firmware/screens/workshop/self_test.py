"""The maker's menu, and the self-test of buttons, LEDs and screen."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from glovebox_engine.phrases import tr, trc
from glovebox_firmware.buttons import BACK, LEFT, NAMES, UP
from glovebox_firmware.draw.colours import BLUE, GREEN, RED, WHITE
from glovebox_firmware.draw.symbols import EMPTY, TICK
from glovebox_firmware.screens.base import Screen
from glovebox_firmware.screens.menu import Entry, Menu
from glovebox_firmware.screens.notice import Notice
from glovebox_firmware.screens.workshop.guided_setup import ScreenType, draw_border, unadorned
from glovebox_firmware.sounds import TEST

if TYPE_CHECKING:
    from glovebox_firmware.draw.oled import Oled
    from glovebox_firmware.screens.base import Shell

_FILLS = (
    (RED, tr("All 81 should be red")),
    (GREEN, tr("All 81 should be green")),
    (BLUE, tr("All 81 should be blue")),
    (WHITE, tr("All 81 should be white")),
)
# The buttons from UP to RIGHT. The others are known by what is printed on them.
_ARROWS = (trc("button", "UP"), trc("button", "DOWN"), trc("button", "LEFT"), trc("button", "RIGHT"))
_LABELS = NAMES[:UP] + _ARROWS + ("OK", "BACK")
_WALK_MS: Final = 150
_STUCK_MS: Final = 3000


def _warn_of_stuck_button(app: Shell, oled: Oled) -> None:
    """For a screen that has had no press for a while."""
    held = app.port.held()
    for button, name in enumerate(_LABELS):
        if held >> button & 1:
            oled.text(7, tr("Is %s stuck down?") % name, bar=True)
            return


class Workshop(Menu):
    def __init__(self, app: Shell, parent: Screen) -> None:
        entries = [
            Entry(tr("Guided set-up"), lambda: app.show(ScreenType(app, self))),
            Entry(tr("Test the buttons"), lambda: app.show(ButtonTest(app, self))),
            Entry(tr("Test the LEDs"), lambda: app.show(LedTest(app, self))),
            Entry(tr("Test the screen"), lambda: app.show(EdgeTest(app, self))),
        ]
        if app.port.voiced:
            entries.append(Entry(tr("Test the speaker"), self._sound_test))
        if app.port.parts:
            from glovebox_firmware.screens.workshop.part_tests import adapt

            adapt(app, self, entries)
        super().__init__(app, parent, tr("Set-up and self-test"), entries)
        self.period = _STUCK_MS

    def _sound_test(self) -> None:
        notice = Notice(self.app, self, tr("Speaker test"), (tr("You should hear three rising notes."),))
        notice.sound = TEST
        self.app.show(notice)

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
        done = tr("All %d work") % bin(fitted).count("1")
        oled.text(0, done if self._seen == fitted else tr("Press every button"), bar=True)
        for button, name in enumerate(_LABELS):
            if not fitted >> button & 1:
                continue
            label = "%s %s" % (TICK if self._seen >> button & 1 else EMPTY, name)
            oled.text(1 + button % 6, label, "", button == self._last, 12 + button // 6 * 52, 50)
        oled.text(7, tr("BACK twice leaves"))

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
        oled.text(0, tr("LED test"), "%d/5" % (self._stage + 1), bar=True)
        if self.period:
            oled.paragraph(2, 3, tr("One light should walk each row, left to right"), True)
            oled.centred(5, tr("Row %d, column %d") % (self.beat % 81 // 9 + 1, self.beat % 9 + 1))
        else:
            oled.paragraph(2, 3, _FILLS[self._stage][1], True)
            oled.centred(5, "")
        oled.text(7, tr("OK next"), "BACK")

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
        oled.paragraph(2, 3, tr("The frame should be whole on all four sides"), True)
        oled.centred(5, tr("OK close"))
        draw_border(oled)
