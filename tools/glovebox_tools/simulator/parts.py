"""The parts that a profile names, on the simulator: their own drivers, over buses that lead nowhere."""

import importlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from glovebox_firmware.draw.lights import Lights
from glovebox_firmware.port import Port
from glovebox_tools.chip.wiring import Wiring


@dataclass(frozen=True)
class Board:
    """The lights as the app handed them over, place by place."""

    colours: bytes  # R, G and B
    indices: bytes  # into the palette
    shapes: bytes
    colour_blind: int
    own: bytes  # the players' colours


class _Nowhere:
    """Has the methods of the firmware's `Buses`, and keeps the last frame of the key lights."""

    keys = b""

    def output(self, *_: object) -> Callable[..., None]:
        return lambda *_: None

    pwm = spi = i2c = output

    def strip(self, _: int) -> Callable[[bytearray], None]:
        return lambda wire: setattr(self, "keys", bytes(wire))


class _WatchedLights:
    def __init__(self, driver: Any, draws_shapes: bool) -> None:
        self._driver, self._draws_shapes = driver, draws_shapes
        self._drawn, self._described = -1, b""
        self._shapes: bytearray | None = None
        self.board: Board | None = None

    def __getattr__(self, name: str) -> Any:
        return getattr(self._driver, name)

    def show(self, lights: Lights) -> None:
        # The LCD's driver is not run, as its pixel loop is slow here. `lcd.picture` draws what it would show.
        if not self._draws_shapes:
            self._driver.show(lights)
        elif lights.drawn != self._drawn and not (lights.behind and lights.cells == self._described):
            self._described, self._shapes = bytes(lights.cells), lights.describe()
        self._drawn = lights.drawn
        remembered = Lights(lights.cells, lights.settings)
        remembered.describe = lambda: self._shapes
        indices = bytearray(81)
        for cell, index in enumerate(lights.cells):
            indices[lights.place(cell)] = index
        self.board = Board(
            bytes(lights.colours()),
            bytes(indices),
            bytes(remembered.shapes()),
            lights.settings.colour_blind,
            lights.own,
        )


class Parts:
    def __init__(self, port: Port, wiring: Wiring) -> None:
        """Fit them to a port, before its app starts."""
        self._buses = _Nowhere()
        self._lights: _WatchedLights | None = None
        port.fitted = sum(1 << button for button, pin in enumerate(wiring.buttons) if pin >= 0)
        port.parts, port.voiced = {}, wiring.speaker >= 0
        for role, part in wiring.parts.items():
            module = importlib.import_module(f"glovebox_firmware.ports.parts.{part.driver.module}")
            port.parts[role] = module.attach(port, self._buses, part.config)
            if role == "lights":
                port.parts[role] = self._lights = _WatchedLights(port.parts[role], part.name == "screen")

    @property
    def board(self) -> Board | None:
        return self._lights.board if self._lights else None

    @property
    def keys(self) -> bytes:
        return self._buses.keys
