"""How each of `sounds` sounds, and playing it a note at a time between the turns of the app's loop."""

from __future__ import annotations

from typing import Final

from glovebox_firmware.page import page_only
from glovebox_firmware.port import TICKS_MASK, Port, elapsed

BEAT_MS: Final = 30
_SCALE: Final = "cdefgabCDEFGAB1234567"  # three octaves of C major, from middle C
# In the order of `sounds`. A letter is a note, and a dot is a rest. Each lasts a beat, and a dash adds one.
TUNES: Final = (
    " G- 5 C-.C- c-d-e--- e-f-g--- g-a-b--- b-C-D--- D-E-F--- F-G-A--- G--.1---- e--.c--- "
    "7675645342312BAG- C-E-G-1---- G--.G-.G-.1-----G--1--3------- C-------.E-------.G-------"
)
_HERTZ = (262, 294, 330, 349, 392, 440, 494)


def first_note(tune: str) -> tuple[int, int]:
    """Its pitch in hertz, which is 0 for a rest, and its beats."""
    step = _SCALE.find(tune[0])
    return _HERTZ[step % 7] << step // 7 if step >= 0 else 0, len(tune) - len(tune[1:].lstrip("-"))


@page_only
def notes_of(sound: int) -> list[tuple[int, int]]:
    notes, tune = [], TUNES.split(" ")[sound]
    while tune:
        notes.append(first_note(tune))
        tune = tune[notes[-1][1] :]
    return notes


class Voice:
    def __init__(self, port: Port) -> None:
        self._port = port
        self._tune = ""  # the notes that are yet to begin
        self._due = -1  # when the note that is sounding ends, if one is
        self._loud = False

    def play(self, sound: int, loud: bool) -> None:
        """It begins at the next `sing`, in place of any other."""
        self.hush()
        self._tune, self._loud = TUNES.split(" ")[sound], loud

    def hush(self, for_good: bool = True) -> None:
        """Fall silent, before anything that could hold a note on. Unless `for_good`, the tune goes on."""
        if self._due >= 0:
            self._due = -1
            self._port.tone(0, False)
        if for_good:
            self._tune = ""

    def sing(self) -> int:
        """Begin the next note if that is due. Gives the milliseconds until the one after, or 0 in silence."""
        if self._due < 0 and not self._tune:
            return 0
        now = self._port.ticks()
        left = elapsed(self._due, now) if self._due >= 0 else 0
        if left <= 0 and self._tune:
            hertz, beats = first_note(self._tune)
            left, self._tune = beats * BEAT_MS, self._tune[beats:]
            self._due = (now + left - TICKS_MASK - 1) & TICKS_MASK
            self._port.tone(hertz, self._loud)  # last, so that `hush` knows of it whatever happens
        elif left <= 0:
            self.hush()
        return max(0, left)
