"""The app on the simulator's port, driven without a browser."""

from collections.abc import Iterable

from glovebox_engine.match import Match
from glovebox_engine.opponent import PERSON
from glovebox_firmware.saves.nvm import NvmStore
from glovebox_firmware.saves.saved import SavedGame
from glovebox_firmware.saves.store import Store
from glovebox_tools.chip.wiring import Wiring
from glovebox_tools.simulator.parts import Parts
from glovebox_tools.simulator.port import Frames, SimulatorPort
from glovebox_tools.simulator.portable.box import power_on


def memory_store() -> Store:
    return NvmStore(bytearray(b"\xff" * 4096))


def as_saved(match: Match, seed: int, seats: tuple[int, int] = (PERSON, PERSON)) -> SavedGame:
    """A match as the device stores it, with Player 1 on the left."""
    saved = SavedGame.of(match, seats, 0)
    saved.seed = seed
    return saved


class Device:
    """An error that the app would survive with a message is raised here, so that no test can miss it."""

    def __init__(
        self,
        store: Store | None = None,
        seed: int = 0,
        runtime: str = "micropython",
        clock: int = 0,
        wiring: Wiring | None = None,
    ) -> None:
        self.port = SimulatorPort(store or memory_store(), seed, runtime)
        self.port.wait(clock)
        if wiring:
            self.port.named = Parts(self.port, wiring)
        self.app = power_on(self.port)
        self.settle()

    @property
    def frames(self) -> Frames:
        return self.port.frames()

    def step(self) -> None:
        """One turn of the app's loop, and the wait that it asks for unless it has come to rest."""
        wait = self.app.step()
        if self.port.errors:
            raise self.port.errors.pop()
        if self.app.busy:
            self.port.wait(wait)

    def settle(self) -> None:
        """Run until nothing more will happen without a press."""
        self.step()
        while self.app.busy or self.port.presses:
            self.step()

    def press(self, buttons: Iterable[int]) -> None:
        """Press each button, letting the device settle after it."""
        for button in buttons:
            self.port.presses.append(button)
            self.settle()
