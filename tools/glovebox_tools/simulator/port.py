"""The simulator's port: the default build, with its displays in memory."""

import secrets
import time
from dataclasses import dataclass

from glovebox_engine.rng import SEED_MASK, Random
from glovebox_firmware.port import TICKS_MASK
from glovebox_firmware.saves.store import Store
from glovebox_tools.errors import report
from glovebox_tools.files import read_table
from glovebox_tools.simulator.parts import Board, Parts
from glovebox_tools.simulator.portable.port import MemoryPort, leds_of


@dataclass(frozen=True)
class Frames:
    """What the two displays were last sent."""

    oled: bytes  # eight pages of 128 columns, before any flip
    flipped: bool
    level: int
    wire: bytes
    board: Board | None = None  # where a profile names the lights
    keys: bytes = b""  # G, R and B for each key light

    @property
    def leds(self) -> list[tuple[int, int, int]]:
        """The default matrix's 81 colours as R, G, B, row by row."""
        return leds_of(self.wire)


class SimulatorPort(MemoryPort):
    """Its clock moves only in `wait`, so that a script runs alike every time and never sleeps."""

    def __init__(self, store: Store, seed: int | None = None, runtime: str = "micropython") -> None:
        super().__init__(store)
        self.runtime = runtime
        self.errors: list[Exception] = []
        self._random = None if seed is None else Random(seed)
        self._now = 0
        self.named: Parts | None = None

    def frames(self) -> Frames:
        named = (self.named.board, self.named.keys) if self.named else ()
        return Frames(self.oled, self.flipped, self.level, self.wire, *named)

    def ticks(self) -> int:
        return self._now & TICKS_MASK

    def wait(self, ms: int) -> None:
        self._now += ms

    def entropy(self) -> int:
        return self._random.below(SEED_MASK) if self._random else secrets.randbits(30)

    def log(self, error: Exception) -> None:
        self.errors.append(error)

    def read_table(self, name: str, offset: int, into: bytearray) -> None:
        read_table(name, offset, into)


class LivePort(SimulatorPort):
    """The same, on the wall clock."""

    def ticks(self) -> int:
        return time.monotonic_ns() // 1_000_000 & TICKS_MASK

    def log(self, error: Exception) -> None:
        report(f"the app recovered from {error!r}.")
