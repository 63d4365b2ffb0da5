"""What the self-test has for the parts that a profile names. No other box carries this."""

from __future__ import annotations

from typing import TYPE_CHECKING

from glovebox_engine.phrases import tr
from glovebox_firmware.screens.base import Screen
from glovebox_firmware.screens.menu import Entry
from glovebox_firmware.screens.notice import Notice

if TYPE_CHECKING:
    from glovebox_firmware.screens.base import Shell


def adapt(app: Shell, menu: Screen, entries: list[Entry]) -> None:
    """Change the usual rows, which are the guided set-up and the tests of buttons, LEDs and screen."""
    parts = app.port.parts

    def list_parts() -> None:
        reports = sorted([part.report for part in parts.values()])
        app.show(Notice(app, menu, tr("Parts"), ("\n".join(reports),)))

    def swap() -> None:
        app.settings.swapped ^= 1
        app.display.use(app.settings)
        app.later(app.saves.save_settings)

    if "key_lights" in parts:
        entries[1].label = tr("Test keys and their lights")
    if "lights" in parts:
        entries[2].label = tr("Test the board's colours")
    if hasattr(parts.get("lights"), "swappable"):
        entries.append(Entry(tr("Swap red, green"), swap, (tr("no"), tr("yes")), app.settings.swapped))
    entries.append(Entry(tr("List the parts"), list_parts))
    if "screen" in parts:
        del entries[0]
