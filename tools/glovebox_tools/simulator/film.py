"""A script's run as an animated picture of both displays."""

from io import BytesIO

from glovebox_firmware.saves.store import Store
from glovebox_tools.errors import UserError
from glovebox_tools.simulator.device import Device
from glovebox_tools.simulator.picture import picture
from glovebox_tools.simulator.port import Frames

MOST_PICTURES = 1000
_READING_MS = 700  # for which the picture is held before each press
_LAST_MS = 3000
_SHORTEST_MS = 20  # browsers slow a GIF's frame that is shorter


class Film(Device):
    """A device that keeps each picture that it shows, with how long it stayed."""

    def __init__(self, store: Store | None, seed: int) -> None:
        self._shots: list[Frames] = []
        self._ms: list[int] = []
        super().__init__(store, seed)

    def step(self) -> None:
        began = self.port.ticks()
        super().step()
        if not self._shots or self.frames != self._shots[-1]:
            if len(self._shots) == MOST_PICTURES:
                raise UserError(f"an animation can have {MOST_PICTURES} pictures, so shorten the script.")
            self._shots.append(self.frames)
            self._ms.append(0)
        self._ms[-1] += self.port.ticks() - began

    def settle(self) -> None:
        super().settle()
        self._ms[-1] += _READING_MS

    def gif(self) -> bytes:
        first, *rest = map(picture, self._shots)
        durations = [max(ms, _SHORTEST_MS) for ms in self._ms[:-1]] + [_LAST_MS]
        first.save(out := BytesIO(), "GIF", save_all=True, append_images=rest, duration=durations, loop=0)
        return out.getvalue()
