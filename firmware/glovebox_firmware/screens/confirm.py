"""A question before something that cannot be taken back. The pointer starts on No."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from glovebox_engine.phrases import tr
from glovebox_firmware.screens.menu import Entry, Menu

if TYPE_CHECKING:
    from glovebox_firmware.draw.oled import Oled
    from glovebox_firmware.screens.base import Screen, Shell


class Confirm(Menu):
    top = 5
    rows = 2

    def __init__(
        self, app: Shell, parent: Screen, title: str, text: str, yes: str, act: Callable[[], None]
    ) -> None:
        super().__init__(app, parent, title, [Entry(tr("No"), self.leave), Entry(yes, act)])
        self._text = text

    def draw_heading(self, oled: Oled) -> None:
        super().draw_heading(oled)
        oled.paragraph(1, 4, self._text)
