"""The settings screen."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from glovebox_engine.phrases import tr, trc
from glovebox_firmware.draw.colours import picture
from glovebox_firmware.saves.saved import FAMILY, ROSTER
from glovebox_firmware.screens.menu import Entry, Menu
from glovebox_firmware.sounds import SCORE

if TYPE_CHECKING:
    from glovebox_firmware.screens.base import Screen, Shell

_SAMPLE = "<.B..R..> <#.####.> <.......> <###.#.#> <Waa1.B.> <.####.#> <..R...B> <#.#.###> <B......>"
# Each setting's field, label, values and notes.
_ROWS = (
    ("brightness", tr("Brightness"), ("1", "2", "3", "4", "5"), (tr("Of the coloured lights"),)),
    (
        "speed",
        tr("Animation"),
        (tr("slow"), tr("normal"), tr("fast"), tr("instant")),
        (tr("How fast moves are shown"),),
    ),
    (
        "colour_blind",
        tr("Colours"),
        (tr("usual"), tr("colour-blind")),
        (tr("Deep colours"), tr("Easier to tell apart")),
    ),
    (
        "large",
        tr("Type"),
        (tr("normal"), tr("large")),
        (tr("Games show everything"), tr("Games show the essentials")),
    ),
    ("hints", tr("Hints"), (tr("off"), tr("on")), (tr("Ask the computer's advice"),)),
    ("guard", tr("Guard"), (tr("off"), tr("on")), (tr("Any move is taken"), tr("Asks before a bad move"))),
    (
        "signals",
        tr("Warning lights"),
        (tr("off"), tr("on")),
        (tr("The lights only show play"), tr("Green, amber or red")),
    ),
    (
        "face_to_face",
        tr("Seats"),
        (tr("side by side"), tr("face to face")),
        (tr("The screen stays put"), tr("The screen flips each turn")),
    ),
    (
        "rotation",
        tr("Rotate lights"),
        (tr("no"), tr("right"), tr("half"), tr("left")),
        (tr("To suit your seats"),),
    ),
)
_SOUND = (
    "sound",
    tr("Sound"),
    (trc("sound", "off"), tr("quiet"), tr("loud")),
    (tr("Engines, cards and the flag"),),
)
_CELLS = (
    "nimh",
    tr("Cells"),
    (tr("alkaline"), "NiMH"),
    (tr("The kind to throw away"), tr("The kind to recharge")),
)


class SettingsMenu(Menu):
    rows = 5

    def __init__(self, app: Shell, parent: Screen) -> None:
        super().__init__(app, parent, tr("Settings"), [])
        self.entries = [self._row(*row) for row in _ROWS]
        if app.port.voiced:
            self.entries.insert(1, self._row(*_SOUND))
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
            if field == "sound":
                self.sound = SCORE
            app.later(app.saves.save_settings)

        if field in ("hints", "guard", "signals") and app.saves.note(FAMILY, ROSTER)[1:]:
            notes = (tr("For guests. See Players"),)
        entry = Entry(label, apply, values, getattr(app.settings, field), notes)
        return entry

    def light(self, cells: bytearray) -> None:
        cells[:] = self._sample


class HomeSettings(SettingsMenu):
    def __init__(self, app: Shell) -> None:
        super().__init__(app, app.screen)
        notes = (tr("For a new or faulty build"),)
        self.entries.append(Entry(tr("Set-up and self-test"), notes=notes, opens=self._workshop))

    def _workshop(self) -> Screen:
        from glovebox_firmware.screens.workshop.self_test import Workshop

        return Workshop(self.app, self)
