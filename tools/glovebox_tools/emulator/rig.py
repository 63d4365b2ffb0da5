"""A whole Glovebox on the bench: an emulated Pico, twelve buttons, both displays and a USB cable.

    rig = Rig(Path("glovebox.uf2"))
    rig.settle()
    pressed = rig.press(buttons.OK)
    rig.settle()
    print(rig.oled_wire.transfers[-1].end_ms - pressed, rig.oled.picture(), rig.leds)

Emulated time passes only inside a call, and every time is in milliseconds since power-on.
"""

import itertools
import select
import socket
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from threading import Event

from glovebox_firmware.buttons import NAMES
from glovebox_firmware.draw.oled import columns, inverse
from glovebox_firmware.loop.keys import SEEING_MS
from glovebox_tools.chip.wiring import Wiring, load
from glovebox_tools.emulator.chip import FLASH_SIZE, Chip, ChipError, with_uf2
from glovebox_tools.emulator.named_parts import NamedParts
from glovebox_tools.emulator.oled import Oled
from glovebox_tools.emulator.travel import TravelBoard
from glovebox_tools.emulator.usb import Serial
from glovebox_tools.emulator.wires import LedWire, OledWire, Transfer, Wire

ERASE_MS = 45  # a flash sector's, typically
_CHATTER_MS = (0.7, 1.3, 2.9)  # uneven, so that no scan falls into step
_BOUNCE_MS = 0.4  # between one edge of a bouncing contact and the next
_IDLE_SHARE = 0.3  # the runtimes' own timers keep an idle chip awake for less than this
_RAW_PROMPT = b"raw REPL; CTRL-B to exit\r\n>"


class Rig:
    """`chip`, `serial`, `named` and the wires, with their counts and logs, are new at each power-on.

    `oled_wire` leads to whatever shows the words, and `named` has the parts that a profile names.
    """

    def __init__(
        self,
        image: Path | bytes,
        *,
        oled: Oled | None = None,
        held: Iterable[int] = (),
        erase_ms: float = 0,
        safe_mode_wait: bool = False,
        wiring: Wiring | None = None,
        travel: TravelBoard | None = None,
    ) -> None:
        """Power on from a UF2 file, or from another rig's `flash`, with the `held` buttons down.

        A flash erase stalls the chip for `erase_ms`. CircuitPython's one-second wait for a safe-mode
        request is left out unless `safe_mode_wait` is set.
        """
        self.wiring, self.travel = wiring or load("pico"), travel
        self.oled = oled or Oled("ssd1309" if travel else "sh1106" if self.wiring.sda < 0 else "ssd1306")
        self._make_chip = partial(Chip, erase_ms=erase_ms, safe_mode_wait=safe_mode_wait)
        self._power_on(with_uf2(b"", image.read_bytes()) if isinstance(image, Path) else image, held)

    def _power_on(self, flash: bytes, held: Iterable[int]) -> None:
        if self.oled.plugged:
            self.oled.plug_in()
        self.chip = self._make_chip(flash)
        self.serial = Serial(self.chip)
        self.named = NamedParts(self.chip, self.wiring, self.oled)
        self.oled_wire = self.named.screen_wire or OledWire(
            self.chip, self.oled, self.wiring, bool(self.travel)
        )
        self.led_wire = LedWire(self.chip, self.wiring)
        self.wires: set[Wire] = {self.oled_wire, self.led_wire, *self.named.wires()}
        if self.travel:
            self.travel.attach(self.chip, self.oled, self.led_wire)
        for button in held:
            self.set_button(button, True)

    def power_cycle(self, held: Iterable[int] = ()) -> None:
        """Pull the plug this instant and put it back. Only the flash survives."""
        self._power_on(self.flash, held)

    def install(self, uf2: bytes) -> None:
        """Drop a file on the BOOTSEL drive, and power on. Flash that the file does not cover is kept."""
        self._power_on(with_uf2(self.flash, uf2), ())

    @property
    def ms(self) -> float:
        return self.chip.ms

    @property
    def flash(self) -> bytes:
        return bytes(self.chip.mcu.flash[:FLASH_SIZE])

    @property
    def leds(self) -> bytes:
        """The newest frame on the LED wire, or nothing if the LEDs have lost their supply since."""
        return self.led_wire.showing

    @property
    def fitted(self) -> int:
        """The buttons that the box has, one bit each."""
        return sum(1 << button for button, pin in enumerate(self.wiring.buttons) if pin >= 0)

    @property
    def newest(self) -> list[Transfer]:
        """The last transfer on each wire that has had one."""
        return [wire.transfers[-1] for wire in self.wires if wire.transfers]

    def words(self) -> bytes:
        """The eight pages that a player sees, on an OLED or an LCD."""
        return self.named.lcd_words() if self.named.lcd else self.oled.picture()

    def shows(self, text: str) -> bool:
        """Whether the screen has this on one line, in the small type."""
        strip, picture = columns(text)[:-1], self.words()
        return strip in picture or inverse(strip) in picture

    def plug_oled(self, plugged: bool) -> None:
        if plugged:
            self.oled.plug_in()
        else:
            self.oled.unplug()
        assert isinstance(self.oled_wire, OledWire), "only an OLED on I2C can be unplugged"
        self.oled_wire.update_pull_ups()

    def run(self, ms: float) -> None:
        self.chip.run(ms)

    def run_until(self, done: Callable[[], object], what: str, limit_ms: float = 20_000) -> None:
        """Ask `done` every millisecond. `what` names the awaited thing in the error."""
        deadline = self.ms + limit_ms
        while not done():
            if self.ms > deadline:
                said = self.serial.received[-600:].decode(errors="replace")
                raise ChipError(
                    f"Waited {limit_ms:.0f} emulated ms for {what}. The chip's last words: {said!r}"
                )
            self.run(1)

    def settle(self, quiet_ms: float = 60, limit_ms: float = 20_000) -> None:
        """Run until the displays have been at rest for long enough that a press will count."""
        self.rest(quiet_ms, limit_ms)
        self.run(max(0, SEEING_MS - quiet_ms))
        self.rest(quiet_ms, limit_ms)

    def rest(self, quiet_ms: float = 60, limit_ms: float = 20_000) -> None:
        """Run until something has been shown, and for `quiet_ms` the chip has idled and sent nothing."""
        self.run_until(lambda: self.newest, "a picture", limit_ms)

        def quiet() -> bool:
            start, busy = self.ms, self.chip.busy_ms
            self.run(quiet_ms)
            idled = self.chip.busy_ms - busy < quiet_ms * _IDLE_SHARE
            return idled and all(transfer.end_ms < start for transfer in self.newest)

        self.run_until(quiet, "the displays to settle", limit_ms)

    def set_button(self, button: int, down: bool, bounces: int = 0) -> None:
        """Close or open a contact now. It then springs back `bounces` times as the chip runs."""
        if self.wiring.buttons[button] < 0:
            raise ChipError(f"This box has no button {NAMES[button].upper()}.")
        pin = self.chip.mcu.gpio[self.wiring.buttons[button]]
        if down:
            pin.set_input_value(False)
        else:
            pin.release_input()  # reads high only if the firmware has pulled it up
        for edge in range(1, 2 * bounces + 1):
            self.chip.after(edge * _BOUNCE_MS, partial(self.set_button, button, down == (edge % 2 == 0)))

    def press(self, button: int, hold_ms: float = 40, bounces: int = 0) -> float:
        """Press and release a button, by its code in `buttons`. Returns the time of the first edge."""
        start = self.ms
        self.set_button(button, True, bounces)
        self.run(hold_ms)
        self.set_button(button, False, bounces)
        return start

    @contextmanager
    def chattering(self, button: int) -> Iterator[None]:
        """A contact opens and closes all through the block, and is open after it."""
        gaps, down = itertools.cycle(_CHATTER_MS), False

        def flip() -> None:
            nonlocal down
            down = not down
            self.set_button(button, down)
            alarm.schedule(next(gaps) * 1e6)

        alarm = self.chip.mcu.clock.create_alarm(flip)
        flip()
        try:
            yield
        finally:
            alarm.cancel()
            if down:
                self.set_button(button, False)

    def interrupt(self) -> None:
        """Stop whatever is running with Ctrl-C, and enter the raw REPL."""
        self.run_until(lambda: self.serial.connected, "USB")
        heard, start = self.serial.received, len(self.serial.received)

        def prompted() -> bool:
            # Sent until it works: CircuitPython spends one key on leaving its "press any key" wait.
            self.serial.write(b"\r\x03\x01")
            self.run(100)
            return heard.endswith(_RAW_PROMPT, start)

        self.run_until(prompted, "the raw REPL")

    def soft_reset(self) -> None:
        """After `interrupt`, clear the interpreter's memory and stay in the raw REPL."""
        self.serial.received.clear()
        self.serial.write(b"\x04")
        self.run_until(lambda: _RAW_PROMPT in self.serial.received, "the soft reset")

    def start(self, code: str) -> None:
        """After `interrupt`, set some code going. `finish` waits for it."""
        self.serial.received.clear()
        self.serial.write(code.encode() + b"\x04")

    def finish(self, limit_ms: float = 20_000) -> str:
        """What the started code printed. Its traceback, if any, is raised as a ChipError."""
        heard = self.serial.received
        self.run_until(lambda: heard.count(4) >= 2 and b">" in heard[heard.rindex(4) :], "the code", limit_ms)
        printed, error, _ = heard.partition(b"OK")[2].decode().replace("\r\n", "\n").split("\x04", 2)
        if error:
            raise ChipError(printed + error)
        return printed

    def execute(self, code: str, limit_ms: float = 20_000) -> str:
        self.start(code)
        return self.finish(limit_ms)

    @contextmanager
    def serial_port(self) -> Iterator[str]:
        """Let the chip run by itself, with its serial port at the pyserial URL that this yields.

        mpremote takes the URL as a device. Leave the rig alone until the block ends.
        """
        self.run_until(lambda: self.serial.connected, "USB")
        stop = Event()
        with socket.create_server(("127.0.0.1", 0)) as server, ThreadPoolExecutor(1) as pool:
            serving = pool.submit(self._serve, server, stop)
            try:
                yield f"socket://127.0.0.1:{server.getsockname()[1]}"
            finally:
                stop.set()
                serving.result()

    def _serve(self, server: socket.socket, stop: Event) -> None:
        while not stop.is_set():
            if select.select([server], [], [], 0.05)[0]:
                with server.accept()[0] as client, suppress(ConnectionError):
                    client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    self._relay(client, stop)

    def _relay(self, client: socket.socket, stop: Event) -> None:
        self.serial.received.clear()
        while not stop.is_set():
            busy = self.chip.busy_ms
            self.run(1)
            client.sendall(self.serial.received)
            self.serial.received.clear()
            idle = self.chip.busy_ms - busy < _IDLE_SHARE
            if select.select([client], [], [], 0.001 if idle else 0)[0]:
                if not (data := client.recv(4096)):
                    return
                self.serial.write(data)
