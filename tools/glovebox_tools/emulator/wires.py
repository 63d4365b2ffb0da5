"""What is soldered to the chip's pins: a display's I2C bus, and a chain of LEDs' data wire."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from rp2040py.gpio_pin import GPIOPinState
from rp2040py.peripherals.i2c import R_TX_EMPTY

from glovebox_firmware.ports.oled import NO_OPERATION
from glovebox_tools.chip.parts import Part
from glovebox_tools.chip.wiring import Wiring
from glovebox_tools.emulator.chip import Chip
from glovebox_tools.emulator.is31fl3741 import Is31fl3741
from glovebox_tools.emulator.oled import BitListener, I2cPart

_ONE_NS = 550  # a WS2812B reads a longer pulse as a one
_LATCH_NS = 280_000  # the slowest parts show a frame only after this much quiet
_SUPPLY_RISE_NS = 2_000_000  # on the travel board


@dataclass(frozen=True)
class Transfer:
    """Bytes that crossed a wire, with the emulated times of the first edge and the last."""

    start_ms: float
    end_ms: float
    data: bytes


class Wire:
    def __init__(self) -> None:
        self.transfers: list[Transfer] = []
        self.on_transfer: Callable[[Transfer], None] | None = None  # called once the display has taken it

    def log(self, transfer: Transfer) -> None:
        self.transfers.append(transfer)
        if self.on_transfer:
            self.on_transfer(transfer)


class OledWire(Wire):
    """`transfers` holds every I2C message that reached the display, without its address byte.

    The port's idle check that the display is still there is left out.
    """

    def __init__(self, chip: Chip, oled: I2cPart, wiring: Wiring, pull_ups: bool = False) -> None:
        """`pull_ups` says that the board has its own, besides any on the module."""
        super().__init__()
        self._chip, self._oled, self._pull_ups = chip, oled, pull_ups
        self._bus = bus = chip.mcu.i2c[wiring.i2c]
        self._message, self._start_ms = bytearray(), 0.0
        self._finish: Callable[[bool], None] = bus.complete_connect
        self._byte_sent = chip.mcu.clock.create_alarm(self._acknowledge)
        bus.on_connect, bus.on_write_byte, bus.on_stop = self._address, self._byte, self._stop
        # Both runtimes probe for a device by driving the pins themselves, as the slow driver always does.
        self._sda, self._scl = chip.mcu.gpio[wiring.sda], chip.mcu.gpio[wiring.scl]
        self._bits = BitListener(oled, self._deliver)
        self._sda.add_listener(self._line_moved)
        self._scl.add_listener(self._line_moved)
        self.update_pull_ups()

    def update_pull_ups(self) -> None:
        """A module's pull-up resistors leave with it."""
        for pin in (self._sda, self._scl):
            if self._pull_ups or (self._oled.plugged and self._oled.pull_ups):
                pin.set_input_value(True)
            else:
                pin.release_input()

    def _address(self, _address: int, _mode: int) -> None:
        self._start_ms = self._chip.ms
        self._send(self._bus.complete_connect)

    def _byte(self, byte: int) -> None:
        self._message.append(byte)
        self._send(self._bus.complete_write)

    def _send(self, finish: Callable[[bool], None]) -> None:
        self._finish = finish
        self._byte_sent.schedule(9 * 8 * (self._bus.scl_high_period + self._bus.scl_low_period))

    def _acknowledge(self) -> None:
        answered = self._oled.answers(self._bus.target_address)
        self._finish(answered)
        if not answered:  # the chip empties its queue and says so; rp2040py does not say so
            self._bus.int_raw |= R_TX_EMPTY

    def _stop(self) -> None:
        self._deliver(bytes(self._message))
        self._message.clear()
        self._bus.complete_stop()

    def _deliver(self, message: bytes) -> None:
        if message and message != NO_OPERATION and self._oled.plugged:
            self._oled.write(message)
            self.log(Transfer(self._start_ms, self._chip.ms, message))

    def _line_moved(self, _new: GPIOPinState, _old: GPIOPinState) -> None:
        bits, was_acknowledging = self._bits, self._bits.acknowledging
        if not bits.busy:
            self._start_ms = self._chip.ms
        bits.move(self._scl.value != GPIOPinState.LOW, self._sda.value != GPIOPinState.LOW)
        if bits.acknowledging:
            self._sda.set_input_value(False)
        elif was_acknowledging:
            self.update_pull_ups()


class MatrixWire(OledWire):
    """The same for an IS31FL3741, which can also be read. Its turns of the page are left out."""

    def __init__(self, chip: Chip, matrix: Is31fl3741, part: Part) -> None:
        super().__init__(
            chip, matrix, Wiring(part.name, {line: part.number(line) for line in ("sda", "scl")})
        )
        self._bus.on_read_byte = lambda _ack: self._bus.complete_read(matrix.read())

    def log(self, transfer: Transfer) -> None:
        if transfer.data[0] not in (0xFD, 0xFE):
            super().log(transfer)

    def _address(self, _address: int, _mode: int) -> None:
        self._deliver(bytes(self._message))  # a read follows its register's number without a stop
        self._message.clear()
        super()._address(_address, _mode)


class LedWire(Wire):
    """`transfers` holds every latched frame. Two sent with too short a gap arrive as one, as on real LEDs."""

    def __init__(self, chip: Chip, wiring: Wiring) -> None:
        super().__init__()
        self.pulses_ns: list[float] = []  # the high times of the newest frame
        self.showing = b""
        self.powered = True
        self._powered_ns = -float(_SUPPLY_RISE_NS)
        self._chip, self._clock, self._pin = chip, chip.mcu.clock, wiring.leds
        self._edges: list[float] = []  # a rise, a fall, and so on
        self._quiet = self._clock.create_alarm(self._latch)
        if self._pin >= 0:
            chip.mcu.gpio[self._pin].add_listener(self._changed)

    @property
    def low(self) -> bool:
        return bool(self._chip.mcu.gpio[self._pin].value != GPIOPinState.HIGH and not self._edges)

    def switch(self, powered: bool) -> None:
        """Cut or restore the LEDs' supply. They forget what they showed."""
        if powered != self.powered:
            self.powered, self._powered_ns, self.showing = powered, self._clock.nanos, b""

    def _changed(self, new: GPIOPinState, old: GPIOPinState) -> None:
        if new == GPIOPinState.HIGH:
            self._edges.append(self._clock.nanos)
        elif old == GPIOPinState.HIGH:
            self._edges.append(self._clock.nanos)
            self._quiet.schedule(_LATCH_NS)
            if len(self._edges) == 2:
                self._chip.tap(self._pin, self._take)

    def _take(self, edges: list[float]) -> None:
        self._edges += edges
        self._quiet.schedule(edges[-1] + _LATCH_NS - self._clock.nanos)

    def _latch(self) -> None:
        self._chip.tap(self._pin, None)
        edges, self._edges = self._edges, []
        pulses = np.diff(edges)[::2]
        self.pulses_ns = pulses.tolist()
        data = np.packbits(pulses[: len(pulses) & ~7] > _ONE_NS).tobytes()
        if self.powered and edges[0] >= self._powered_ns + _SUPPLY_RISE_NS:
            self.showing = data
        self.log(Transfer(edges[0] / 1e6, edges[-1] / 1e6, data))
