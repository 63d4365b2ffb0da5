"""Pages of text to read."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Final

from glovebox_engine.phrases import tr
from glovebox_firmware.buttons import BACK, LEFT, OK, UP
from glovebox_firmware.draw.oled import Oled, wrap
from glovebox_firmware.page import key_lights_only, page_only
from glovebox_firmware.screens.base import Screen

if TYPE_CHECKING:
    from glovebox_firmware.screens.base import Shell

_LINES: Final = 6


class Notice(Screen):
    """Any button but BACK, LEFT and UP turns the page. After the last comes `then`, or else the parent."""

    def __init__(
        self,
        app: Shell,
        parent: Screen,
        title: str,
        pages: Sequence[str],
        then: Callable[[], None] | None = None,
    ) -> None:
        super().__init__(app, parent)
        self.title = title
        self.pages = pages
        self._then = then
        self._at = 0

    def press(self, button: int) -> None:
        if button == BACK:
            self.leave()
        elif button in (LEFT, UP):
            self._at = max(0, self._at - 1)
        elif self._at + 1 < len(self.pages):
            self._at += 1
        else:
            (self._then or self.leave)()

    @key_lights_only
    def live_buttons(self) -> list[int]:
        return [button for button in super().live_buttons() if self._at or button not in (LEFT, UP)]

    @page_only
    def tap_line(self, page: int) -> None:
        self.press(OK)

    def draw(self, oled: Oled) -> None:
        count = len(self.pages)
        oled.text(0, self.title, "%d/%d" % (self._at + 1, count) if count > 1 else "", bar=True)
        lines = wrap(oled.named(self.pages[self._at]))
        if len(lines) > _LINES:
            oled.clipped = self.pages[self._at]
        for row in range(_LINES):
            left, _, right = (lines[row] if row < len(lines) else "").partition("\t")
            oled.text(1 + row, left, right)
        oled.text(
            7, tr("OK next") if self._then or self._at + 1 < count else tr("OK close"), "BACK", bar=True
        )
