"""The settings screen."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from glovebox_firmware.draw.colours import picture
from glovebox_firmware.saves.saved import FAMILY, ROSTER
from glovebox_firmware.screens.menu import Entry, Menu

if TYPE_CHECKING:
    from glovebox_firmware.screens.base import Screen, Shell

_SAMPLE = "<.B..R..> <#.####.> <.......> <###.#.#> <Waa1.B.> <.####.#> <..R...B> <#.#.###> <B......>"
# Each setting's field, label, values and notes.
_ROWS = (
    ("brightness", "Brightness", ("1", "2", "3", "4", "5"), ("Of the coloured lights",)),
    ("speed", "Animation", ("slow", "normal", "fast", "instant"), ("How fast moves are shown",)),
    (
        "colour_blind",
        "Colours",
        ("usual", "colour-blind"),
        ("Deep colours", "Easier to tell apart"),
    ),
    ("large", "Type", ("normal", "large"), ("Games show everything", "Games show the essentials")),
    ("hints", "Hints", ("off", "on"), ("Ask the computer's advice",)),
    ("guard", "Guard", ("off", "on"), ("Any move is taken", "Asks before a bad move")),
    ("signals", "Warning lights", ("off", "on"), ("The lights only show play", "Green, amber or red")),
    (
        "face_to_face",
        "Seats",
        ("side by side", "face to face"),
        ("The screen stays put", "The screen flips each turn"),
    ),
    ("rotation", "Rotate lights", ("no", "right", "half", "left"), ("To suit your seats",)),
)
_CELLS = ("nimh", "Cells", ("alkaline", "NiMH"), ("The kind to throw away", "The kind to recharge"))


class SettingsMenu(Menu):
    rows = 5

    def __init__(self, app: Shell, parent: Screen) -> None:
        super().__init__(app, parent, "Settings", [])
        self.entries = [self._row(*row) for row in _ROWS]
        if app.port.supply:
            self.entries.append(self._row(*_CELLS))
        self.backdrop = self
        self._sample = picture(_SAMPLE)

    def _row(self, field: str, label: str, values: Sequence[str], notes: Sequence[str]) -> Entry:
        app = self.app

        def apply() -> None:
            setattr(app.settings, field, entry.index)
            if field in ("brightness", "colour_blind", "rotation"):
                app.display.use(app.settings)
            app.later(app.saves.save_settings)

        if field in ("hints", "guard", "signals") and app.saves.note(FAMILY, ROSTER)[1:]:
            notes = ("For guests. See Players",)
        entry = Entry(label, apply, values, getattr(app.settings, field), notes)
        return entry

    def light(self, cells: bytearray) -> None:
        cells[:] = self._sample


class HomeSettings(SettingsMenu):
    def __init__(self, app: Shell) -> None:
        super().__init__(app, app.screen)
        notes = ("For a new or faulty build",)
        self.entries.append(Entry("Set-up and self-test", notes=notes, opens=self._workshop))

    def _workshop(self) -> Screen:
        from glovebox_firmware.screens.workshop.self_test import Workshop

        return Workshop(self.app, self)
