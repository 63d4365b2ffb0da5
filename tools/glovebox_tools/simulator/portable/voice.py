"""The box's voice on the page, which is given each tune whole and keeps its own time."""

from __future__ import annotations

from typing import Any

from glovebox_firmware import sounds
from glovebox_firmware.loop.voice import BEAT_MS, TUNES, Voice, first_note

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
        notes, tune = [], TUNES.split(" ")[sound]
        while tune:
            hertz, beats = first_note(tune)
            notes.append((hertz, beats * BEAT_MS))
            tune = tune[beats:]
        count = self.latest["count"] + 1 if self.latest else 1
        self.latest = {"count": count, "notes": notes, "loud": loud, "shake": _SHAKES.get(sound)}
