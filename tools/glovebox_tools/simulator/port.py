"""The simulator's port: the default build, with its displays in memory."""

import secrets
import time
from collections import deque
from dataclasses import dataclass

from glovebox_engine.rng import SEED_MASK, Random
from glovebox_firmware.buttons import NONE
from glovebox_firmware.chain import place
from glovebox_firmware.port import OLED_ON, TICKS_MASK, Port
from glovebox_firmware.saves.store import Store
from glovebox_firmware.settings import Settings
from glovebox_tools.errors import report
from glovebox_tools.files import read_table

_GRB_OFFSETS = [3 * place(Settings(), x, y) for y in range(9) for x in range(9)]


@dataclass(frozen=True)
class Frames:
    """What the two displays were last sent."""

    oled: bytes  # eight pages of 128 columns, before any flip
    flipped: bool
    level: int
    wire: bytes

    @property
    def leds(self) -> list[tuple[int, int, int]]:
        """The default matrix's 81 colours as R, G, B, row by row."""
        return [(self.wire[at + 1], self.wire[at], self.wire[at + 2]) for at in _GRB_OFFSETS]


class SimulatorPort(Port):
    """Its clock moves only in `wait`, so that a script runs alike every time and never sleeps."""

    def __init__(self, store: Store, seed: int | None = None, runtime: str = "micropython") -> None:
        self.store = store
        self.runtime = runtime
        self.presses: deque[int] = deque()
        self.down = 0  # the buttons being held, a bit each
        self.oled_attached = True
        self.errors: list[Exception] = []
        self._random = None if seed is None else Random(seed)
        self._now = 0
        self._oled = bytes(1024)
        self._flipped = False
        self._level = OLED_ON
        self._wire = b""

    def frames(self) -> Frames:
        return Frames(self._oled, self._flipped, self._level, self._wire)

    def ticks(self) -> int:
        return self._now & TICKS_MASK

    def wait(self, ms: int) -> None:
        self._now += ms

    def entropy(self) -> int:
        return self._random.below(SEED_MASK) if self._random else secrets.randbits(30)

    def next_press(self) -> int:
        return self.presses.popleft() if self.presses else NONE

    def held(self) -> int:
        return self.down

    def log(self, error: Exception) -> None:
        self.errors.append(error)

    def set_oled(self, sh1106: int, flipped: int, level: int) -> None:
        self._flipped, self._level = bool(flipped), level

    def show_oled(self, pages: list[bytearray], touched: int) -> bool:
        if self.oled_attached:
            self._oled = b"".join(
                page if touched >> at & 1 else self._oled[at * 128 : at * 128 + 128]
                for at, page in enumerate(pages)
            )
        return self.oled_attached

    def show_leds(self, wire: bytearray, stock_timing: int) -> None:
        self._wire = bytes(wire)

    def read_table(self, name: str, offset: int, into: bytearray) -> None:
        read_table(name, offset, into)


class LivePort(SimulatorPort):
    """The same, on the wall clock."""

    def ticks(self) -> int:
        return time.monotonic_ns() // 1_000_000 & TICKS_MASK

    def log(self, error: Exception) -> None:
        report(f"the app recovered from {error!r}.")
