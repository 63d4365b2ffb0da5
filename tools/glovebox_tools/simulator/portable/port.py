"""What the simulator's port and the browser's have in common: the default build, its displays in memory."""

from __future__ import annotations

from typing import TYPE_CHECKING

from glovebox_firmware.buttons import NONE
from glovebox_firmware.port import OLED_ON, Port
from glovebox_firmware.ports.neopixels import place
from glovebox_firmware.saves.settings import Settings
from glovebox_firmware.saves.store import Store

if TYPE_CHECKING:
    Colour = tuple[int, int, int]

_GRB_OFFSETS = [3 * place(Settings(), x, y) for y in range(9) for x in range(9)]
_FULL_GLOW = 90  # the drive, of 255, at which an LED looks as bright as a monitor can
_GLOW = bytes([round(255 * min(1, drive / _FULL_GLOW) ** (1 / 2.2)) for drive in range(256)])


def leds_of(wire: bytes) -> list[Colour]:
    """The default matrix's 81 colours as R, G, B, row by row."""
    return [(wire[at + 1], wire[at], wire[at + 2]) for at in _GRB_OFFSETS]


def glow(led: Colour) -> Colour:
    """How an LED looks on a monitor. An LED's light is linear in its drive, and a monitor's is not."""
    return _GLOW[led[0]], _GLOW[led[1]], _GLOW[led[2]]


class MemoryPort(Port):
    voiced = True

    def __init__(self, store: Store) -> None:
        self.store = store
        self.presses: list[int] = []
        self.down = 0  # the buttons being held, a bit each
        self.oled_attached = True
        self.oled = bytes(1024)  # eight pages of 128 columns, before any flip
        self.flipped = False
        self.level = OLED_ON
        self.wire = b""

    def next_press(self) -> int:
        return self.presses.pop(0) if self.presses else NONE

    def held(self) -> int:
        return self.down

    def set_oled(self, sh1106: int, flipped: int, level: int) -> None:
        self.flipped, self.level = bool(flipped), level

    def show_oled(self, pages: list[bytearray], touched: int) -> bool:
        if self.oled_attached:
            old = self.oled
            self.oled = b"".join(
                [bytes(pages[at]) if touched >> at & 1 else old[at * 128 : at * 128 + 128] for at in range(8)]
            )
        return self.oled_attached

    def show_leds(self, wire: bytearray, stock_timing: int) -> None:
        self.wire = bytes(wire)
