"""What each runtime's `_buses` module gives a driver. Only the type checker reads this."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from typing import Protocol

    Config = dict[str, Any]  # a part's table in the profile, with `bus`, the number of its pins' controller
    Write = Callable[[Any], object]  # takes any buffer

    class Pwm(Protocol):
        def __call__(self, hertz: int, duty: int, /) -> None:
            """`duty` is out of 65535."""

    class Buses(Protocol):
        def output(self, number: int) -> Callable[[int], None]:
            """Drive a pin low, and give the function that sets its level."""

        def pwm(self, number: int) -> Pwm:
            """The pin is low until the first call."""

        def spi(self, config: Config, hertz: int) -> Write:
            """Mode 0, on the `sck` and `mosi` pins. Open it before any other pin."""

        def i2c(self, config: Config, address: int) -> Write:
            """400 kHz, on the `sda` and `scl` pins. A write that nothing answers raises OSError."""

        def strip(self, number: int) -> Write:
            """A chain of NeoPixels."""
