"""What the self-test has for the parts that a profile names. No other box carries this."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Final

from glovebox_firmware.screens.base import Screen
from glovebox_firmware.screens.menu import Entry
from glovebox_firmware.screens.notice import Notice

if TYPE_CHECKING:
    from glovebox_firmware.draw.oled import Oled
    from glovebox_firmware.screens.base import Shell

_NOTES_HZ = (523, 659, 784)
_NOTE_MS: Final = 300


def adapt(app: Shell, menu: Screen, entries: list[Entry]) -> None:
    """Change the usual rows, which are the guided set-up and the tests of buttons, LEDs and screen."""
    parts = app.port.parts

    def list_parts() -> None:
        reports = sorted([part.report for part in parts.values()])
        app.show(Notice(app, menu, "Parts", ("\n".join(reports),)))

    def swap() -> None:
        app.settings.swapped ^= 1
        app.display.use(app.settings)
        app.later(app.saves.save_settings)

    if "key_lights" in parts:
        entries[1].label = "Test keys and their lights"
    if "lights" in parts:
        entries[2].label = "Test the board's colours"
    if hasattr(parts.get("lights"), "swappable"):
        entries.append(Entry("Swap red, green", swap, ("no", "yes"), app.settings.swapped))
    if "speaker" in parts:
        entries.append(Entry("Test the speaker", lambda: app.show(SpeakerTest(app, menu))))
    entries.append(Entry("List the parts", list_parts))
    if "screen" in parts:
        del entries[0]


class SpeakerTest(Screen):
    def __init__(self, app: Shell, parent: Screen) -> None:
        super().__init__(app, parent)
        self.motion = self._play()

    def _play(self) -> Iterator[int]:
        speaker = self.app.port.parts["speaker"]
        for hertz in _NOTES_HZ:
            speaker.tone(hertz)
            yield -_NOTE_MS
        speaker.tone(0)

    def press(self, button: int) -> None:
        self.leave()

    def draw(self, oled: Oled) -> None:
        oled.text(0, "Speaker test", bar=True)
        oled.centred(2, "You should hear")
        oled.centred(3, "three rising notes")
        oled.text(7, "Any button skips" if self.motion else "OK close")
