"""A display on one of the chip's SPI controllers, with its select, command and reset lines."""

from functools import partial
from typing import Protocol

from rp2040py.gpio_pin import GPIOPinState
from rp2040py.peripherals.dma import BUSY, EN, RPDMAChannel

from glovebox_tools.chip.parts import Part
from glovebox_tools.emulator.chip import Chip, expect
from glovebox_tools.emulator.wires import Transfer, Wire

_DATA_REGISTERS = (0x4003C008, 0x40040008)
_RAM = 0x20000000
_SPI_FUNCTION = 1
_CLOCKS_A_BYTE = 9.5  # in mode 0 the controller rests between bytes
_SOURCE_MHZ = {0: 125, 1: 125, 2: 48}  # of the buses' clock: the system's, its PLL's, or USB's
_QUIET_NS = 20_000


class Display(Protocol):
    def reset(self) -> None: ...
    def command(self, codes: bytes) -> None: ...
    def data(self, data: bytes) -> None: ...


class SpiWire(Wire):
    """`transfers` holds each run of command or data bytes that reached the display."""

    def __init__(self, chip: Chip, display: Display, part: Part, most_mhz: float) -> None:
        super().__init__()
        mcu, bus = chip.mcu, part.number("bus")
        self._chip, self._display, self._most_mhz = chip, display, most_mhz
        self._bus, self._register = mcu.spi[bus], _DATA_REGISTERS[bus]
        self._pins = {name: mcu.gpio[part.number(name)] for name in ("sck", "mosi", "cs", "dc", "reset")}
        self._run, self._is_data, self._start_ms, self._end_ms = bytearray(), False, 0.0, 0.0
        self._quiet = mcu.clock.create_alarm(self._deliver)
        self._bus.on_transmit = self._byte
        self._pins["reset"].add_listener(self._reset_moved)
        # rp2040py would move a DMA transfer byte by byte, which takes a second for one picture.
        self._moving: list[RPDMAChannel] = []
        self._moved = mcu.clock.create_alarm(self._finish_dma)
        for channel in mcu.dma.channels:
            channel.start = partial(self._start_dma, channel)  # type: ignore[method-assign]

    @property
    def mhz(self) -> float:
        mcu = self._chip.mcu
        return float(self._bus.clock_frequency / mcu.clk_peri * _SOURCE_MHZ[mcu.clocks.peri_ctrl >> 5 & 7])

    @property
    def byte_ms(self) -> float:
        return _CLOCKS_A_BYTE / self.mhz / 1000

    def _byte(self, byte: int) -> None:
        self._take(bytes((byte,)))
        self._chip.mcu.clock.tick(self.byte_ms * 1e6)
        self._bus.complete_transmit(0)

    def _start_dma(self, channel: RPDMAChannel) -> None:
        if not channel._ctrl & EN or self._register not in (channel._read_addr, channel._write_addr):
            RPDMAChannel.start(channel)
            return
        channel._ctrl |= BUSY
        channel._treq_value = -1  # so that the controller's requests do not move it as well
        self._moving.append(channel)
        if channel._write_addr == self._register:
            start, count, mcu = channel._read_addr, channel._trans_count_reload, self._chip.mcu
            memory, at = (mcu.sram, start - _RAM) if start >= _RAM else (mcu.flash, start & 0xFFFFFF)
            self._take(bytes(memory[at : at + count]))
            self._moved.schedule(count * self.byte_ms * 1e6)

    def _finish_dma(self) -> None:
        for channel in self._moving:
            channel._ctrl &= ~BUSY
        self._moving.clear()

    def _take(self, data: bytes) -> None:
        high = {name: pin.value == GPIOPinState.HIGH for name, pin in self._pins.items()}
        wired = all(self._pins[name].function_select == _SPI_FUNCTION for name in ("sck", "mosi"))
        if not wired or self._pins["cs"].value != GPIOPinState.LOW or not high["reset"]:
            return
        expect(self.mhz <= self._most_mhz, f"SPI at {self.mhz} MHz is too fast for the display.")
        if high["dc"] != self._is_data or len(data) > 1:
            self._deliver()
        if not self._run:
            self._is_data, self._start_ms = high["dc"], self._chip.ms
        self._run += data
        self._end_ms = self._chip.ms + len(data) * self.byte_ms
        self._quiet.schedule(len(data) * self.byte_ms * 1e6 + _QUIET_NS)

    def _deliver(self) -> None:
        run, self._run = bytes(self._run), bytearray()
        if run:
            (self._display.data if self._is_data else self._display.command)(run)
            self.log(Transfer(self._start_ms, self._end_ms, run))

    def _reset_moved(self, new: GPIOPinState, _old: GPIOPinState) -> None:
        if new == GPIOPinState.LOW:
            self._deliver()
            self._display.reset()
