"""What is soldered to the chip's pins: the OLED's I2C bus and the LED chain's data wire."""

from collections.abc import Callable
from dataclasses import dataclass

from rp2040py.gpio_pin import GPIOPinState
from rp2040py.peripherals.i2c import R_TX_EMPTY

from glovebox_firmware import pins
from glovebox_firmware.ports.oled import NO_OPERATION
from glovebox_tools.emulator.chip import Chip
from glovebox_tools.emulator.oled import Oled

_ONE_NS = 550  # a WS2812B reads a longer pulse as a one
_LATCH_NS = 280_000  # the slowest parts show a frame only after this much quiet


@dataclass(frozen=True)
class Transfer:
    """Bytes that crossed a wire, with the emulated times of the first edge and the last."""

    start_ms: float
    end_ms: float
    data: bytes


class OledWire:
    """`transfers` holds every I2C message that reached the display, without its address byte.

    The port's idle check that the display is still there is left out.
    """

    def __init__(self, chip: Chip, oled: Oled) -> None:
        self.transfers: list[Transfer] = []
        self._chip, self._oled = chip, oled
        self._bus = bus = chip.mcu.i2c[pins.OLED_I2C]
        self._message, self._start_ms = bytearray(), 0.0
        self._finish: Callable[[bool], None] = bus.complete_connect
        self._byte_sent = chip.mcu.clock.create_alarm(self._acknowledge)
        bus.on_connect, bus.on_write_byte, bus.on_stop = self._address, self._byte, self._stop
        # Both runtimes probe for a device by driving the pins themselves.
        self._sda, self._scl = chip.mcu.gpio[pins.OLED_SDA], chip.mcu.gpio[pins.OLED_SCL]
        self._probe: list[bool] | None = None
        self._sda.add_listener(self._sda_changed)
        self._scl.add_listener(self._scl_changed)
        self.update_pull_ups()

    def update_pull_ups(self) -> None:
        """The bus's pull-up resistors are on the module, and leave with it."""
        for pin in (self._sda, self._scl):
            if self._oled.plugged:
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
        if self._message and self._message != NO_OPERATION and self._oled.plugged:
            self._oled.write(bytes(self._message))
            self.transfers.append(Transfer(self._start_ms, self._chip.ms, bytes(self._message)))
        self._message.clear()
        self._bus.complete_stop()

    def _sda_changed(self, new: GPIOPinState, _old: GPIOPinState) -> None:
        if new == GPIOPinState.LOW and self._scl.value != GPIOPinState.LOW:
            self._probe = []

    def _scl_changed(self, new: GPIOPinState, old: GPIOPinState) -> None:
        if self._probe is None or not self._oled.plugged:
            return
        if old == GPIOPinState.LOW:
            self._probe.append(self._sda.value != GPIOPinState.LOW)
        elif new == GPIOPinState.LOW:
            address = sum(bit << 6 - place for place, bit in enumerate(self._probe[:7]))
            self._sda.set_input_value(not (len(self._probe) == 8 and self._oled.answers(address)))


class LedWire:
    """`transfers` holds every latched frame. Two sent with too short a gap arrive as one, as on real LEDs."""

    def __init__(self, chip: Chip) -> None:
        self.transfers: list[Transfer] = []
        self.pulses_ns: list[float] = []  # the high times of the newest frame
        self._clock = chip.mcu.clock
        self._pulses: list[float] = []
        self._start = self._rise = self._fall = 0.0
        self._quiet = self._clock.create_alarm(self._latch)
        chip.mcu.gpio[pins.LED_DATA].add_listener(self._changed)

    def _changed(self, new: GPIOPinState, old: GPIOPinState) -> None:
        if new == GPIOPinState.HIGH:
            self._rise = self._clock.nanos
            if not self._pulses:
                self._start = self._rise
        elif old == GPIOPinState.HIGH:
            self._fall = self._clock.nanos
            self._pulses.append(self._fall - self._rise)
            self._quiet.schedule(_LATCH_NS)

    def _latch(self) -> None:
        self.pulses_ns, self._pulses = self._pulses, []
        bits = "".join("1" if pulse > _ONE_NS else "0" for pulse in self.pulses_ns)
        data = bytes(int(bits[at : at + 8], 2) for at in range(0, len(bits) - 7, 8))
        self.transfers.append(Transfer(self._start / 1e6, self._fall / 1e6, data))
