"""What the app needs from the machine under it. Nothing but a port touches hardware."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Final

from glovebox_engine.edition import Edition, assumed

if TYPE_CHECKING:
    from glovebox_firmware.draw.lights import Lights
    from glovebox_firmware.ports.neopixels import NeoPixels
    from glovebox_firmware.saves.store import Store
    from glovebox_firmware.supply import Supply

TICKS_MASK: Final = 0x1FFFFFFF  # CircuitPython's clock wraps at 2**29, so every port's does
_HALF: Final = 0x10000000

OLED_OFF: Final = 0
OLED_DIM: Final = 1
OLED_ON: Final = 2

# Where the app was, when it is started again to make room.
AT_HOME: Final = 1
IN_GAME: Final = 2
AT_RESULT: Final = 3  # in a game that is over, which needs less room. It starts again as IN_GAME
NO_ROOM: Final = 4  # the game has just failed to open for lack of memory. It starts again as IN_GAME


def elapsed(now: int, then: int) -> int:
    """Milliseconds from `then` to `now` across a wrap; negative if `then` is yet to come."""
    span = (now - then) & TICKS_MASK
    return span if span < _HALF else span - TICKS_MASK - 1


class Port:
    runtime = "micropython"  # whose thinking budget the computer gets
    store: Store  # every port must set this
    small = False  # for a port that leaves `edition` as it is: there is no room for a computer that searches
    restarted = 0  # AT_HOME or IN_GAME, if this start is by `make_room`
    fitted = 0xFFF  # the buttons that the box has, one bit each
    voiced = False  # it has a `tone`, so the settings offer sound
    supply: Supply | None = None  # only the travel board has one
    # By role, the parts whose wiring is known and needs no set-up. `ports.parts` says what each can do.
    parts: dict[str, Any] = {}
    _neopixels: NeoPixels | None = None

    def edition(self) -> Edition:
        """What this box has room for. A port that can measure its heap makes one from that."""
        return assumed(self.runtime, self.small)

    def ticks(self) -> int:
        """Milliseconds, masked with TICKS_MASK."""
        raise NotImplementedError

    def entropy(self) -> int:
        """30 unpredictable bits."""
        raise NotImplementedError

    def next_press(self) -> int:
        """The oldest debounced press not yet handed over, or buttons.NONE."""
        raise NotImplementedError

    def held(self) -> int:
        """The buttons that are down now, one bit each."""
        raise NotImplementedError

    def wait(self, ms: int) -> None:
        """Idle for this long, or until a press is waiting."""
        raise NotImplementedError

    def saving(self, begins: bool) -> None:
        """Called before and after the app writes to `store`, which can stall a chip."""

    def tidy(self) -> None:
        """Called once whenever the app falls idle: the moment to collect garbage."""

    def make_room(self, place: int) -> None:
        """Called with everything saved and no screen loaded, so that a port may start the app again there."""

    def is_crowded(self) -> bool:
        """Whether so little memory is left in a game that `make_room` should have its turn."""
        return False

    def is_short(self) -> bool:
        """Whether so little is left that no other screen can be loaded beside the game."""
        return False

    def log(self, error: Exception) -> None:
        """Tell a maker at the serial port about an error that the app has survived."""
        print("Glovebox:", repr(error))

    def news(self) -> tuple[str, str] | None:
        """The title and text of something that the players should know about the machine, each given once."""
        return None

    def set_oled(self, sh1106: int, flipped: int, level: int) -> None:
        """Choose the controller, a half turn of the picture, and OLED_OFF, OLED_DIM or OLED_ON.

        `show_oled` is always called next.
        """
        raise NotImplementedError

    def show_oled(self, pages: list[bytearray], touched: int) -> bool:
        """Show eight pages of 128 columns, lowest bit on top. Only pages with a bit in `touched` can differ.

        False if no display answers. The app then calls again about once a second, and the port sends
        everything once the display is back.
        """
        raise NotImplementedError

    def show_lights(self, lights: Lights) -> None:
        """Show the 81 lights. It is called at every turn of the app's loop, whether or not they have changed.

        Unless a port has another kind of display, they go through the NeoPixel driver to `show_leds`.
        """
        driver = self._neopixels or self.parts.get("lights")
        if not driver:
            from glovebox_firmware.ports.neopixels import NeoPixels

            driver = self._neopixels = NeoPixels(self.show_leds, self.supply)
        driver.show(lights)

    def show_leds(self, wire: bytearray, stock_timing: int) -> None:
        """Send these bytes down the chain of NeoPixels as they are."""
        raise NotImplementedError

    def tone(self, hertz: int, loud: bool) -> None:
        """Sound this note until the next call, or with 0 fall silent."""

    def read_table(self, name: str, offset: int, into: bytearray) -> None:
        """Fill a buffer from a file in the engine's `tables` folder."""
        raise NotImplementedError
