"""The chequered flag that greets a winner."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Final

from glovebox_engine.phrases import tr
from glovebox_firmware.draw.colours import GRAY, PLAYER
from glovebox_firmware.screens.base import FRAME, Screen
from glovebox_firmware.sounds import FLAG

if TYPE_CHECKING:
    from glovebox_firmware.draw.oled import Oled
    from glovebox_firmware.screens.base import Shell

_FRAMES: Final = 56
_WAVE = b"\3\3\4\4\5\5\5\5\5\5\5\5\5\4\4\3\3\3\2\2\1\1\1\1\1\1\1\1\1\2\2\3"


class Flag(Screen):
    def __init__(self, app: Shell, winner: int, verdict: str, then: Callable[[], None]) -> None:
        super().__init__(app, None)
        self.flipped, self.cast = app.screen.flipped, app.screen.cast
        self._winner = winner
        self._verdict = verdict
        self._frame, self.sound = 0, FLAG
        self.motion = self._wave(then)

    def _wave(self, then: Callable[[], None]) -> Iterator[int]:
        for frame in range(_FRAMES):
            self._frame = frame
            yield FRAME
        then()

    def draw(self, oled: Oled) -> None:
        oled.text(0, tr("P%d wins!") % self._winner, bar=True)
        strips = [(0x3F03F if at // 3 & 1 else 0xFC0) << _WAVE[at - self._frame & 31] for at in range(60)]
        for page in range(3):
            row = [strip >> 8 * page & 255 for strip in strips]
            oled.put(1 + page, 4, bytes([row[x >> 1] for x in range(120)]))
        oled.centred(5, self._verdict)
        oled.text(7, tr("Any button skips"))

    def light(self, cells: bytearray) -> None:
        light_flag(cells, self._winner, self._frame)


def light_flag(cells: bytearray, winner: int, frame: int = -1) -> None:
    """Chequered in the winner's colour. A frame below 0 is the flag at rest."""
    cells[:] = bytes(81)
    for x in range(8):
        top = 1 if frame < 0 else _WAVE[3 * x - frame & 31] > 3
        for y in range(6):
            cells[(top + y) * 9 + x + 1] = PLAYER + winner - 1 if (x >> 1) + (y >> 1) & 1 else GRAY
    for y in range(9):
        cells[y * 9] = PLAYER + winner - 1
