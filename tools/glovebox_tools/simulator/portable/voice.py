"""The box's voice on the page, which is given each tune whole and keeps its own time."""

from __future__ import annotations

from typing import Any

from glovebox_firmware import sounds
from glovebox_firmware.loop.voice import BEAT_MS, Voice, notes_of

# Milliseconds of vibration, and of rest between.
_SHAKES = {
    sounds.TURN: [20],
    sounds.REFUSAL: [25, 40, 25],
    sounds.SKID: [200],
    sounds.SCORE: [60],
    sounds.FLAG: [60, 60, 60, 60, 180],
}


class PageVoice(Voice):
    latest: dict[str, Any] | None = None  # for page/sound.js

    def play(self, sound: int, loud: bool) -> None:
        notes = [(hertz, beats * BEAT_MS) for hertz, beats in notes_of(sound)]
        count = self.latest["count"] + 1 if self.latest else 1
        self.latest = {"count": count, "notes": notes, "loud": loud, "shake": _SHAKES.get(sound)}
