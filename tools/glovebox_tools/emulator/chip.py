"""One power-on of an RP2040: rp2040py's model of the chip, driven synchronously and fast."""

from collections.abc import Callable

import numpy as np
from rp2040py.device.bootrom import BOOTROM_B1
from rp2040py.device.load_flash import UF2_BLOCK_SIZE, decode_block
from rp2040py.memory_map import FLASH_START_ADDRESS
from rp2040py.peripherals.reset import RESET, RESET_I2C0, RESET_I2C1
from rp2040py.peripherals.ssi import CMD_BLOCK_ERASE, CMD_PAGE_PROGRAM, CMD_SECTOR_ERASE
from rp2040py.rp2040 import RP2040
from rp2040py.simulator import Simulator
from rp2040py.utils.logging import ConsoleLogger, LogLevel

from glovebox_tools.emulator import sprint as fast
from glovebox_tools.errors import UserError

FLASH_SIZE = 2 << 20
_CYCLE_NS = 1000 // fast.CYCLES_PER_MICROSECOND
# Status registers that the runtimes spin on, and how far time may jump when one is read twice running.
_I2C_RAW_STATUS, _PIO_STATUS = (0x40044034, 0x40048034), (0x50200004, 0x50300004)
_DMA_CONTROL = range(0x50000010, 0x50000300, 0x40)
_SPIN_NS = dict.fromkeys(_I2C_RAW_STATUS, 25_000) | dict.fromkeys((*_PIO_STATUS, *_DMA_CONTROL), 5_000)
_INPUTS = 0xD0000004
_STACK_TOP = 0x20042000  # MicroPython's
_DEBUG_RESET = 1 << 20


class ChipError(UserError):
    """The emulated chip crashed, or did not do what was waited for."""


class NotRun(Exception):
    """A scenario cannot be tried on this image, for the reason given."""


def expect(holds: object, complaint: str) -> None:
    if not holds:
        raise ChipError(complaint)


def with_uf2(old: bytes, uf2: bytes) -> bytes:
    """What a flash holds once this file has been dropped on the BOOTSEL drive."""
    flash = bytearray(old.ljust(FLASH_SIZE, b"\xff"))
    blocks = [decode_block(uf2[at : at + UF2_BLOCK_SIZE]) for at in range(0, len(uf2), UF2_BLOCK_SIZE)]
    for sector in {(block.flash_address - FLASH_START_ADDRESS) & ~0xFFF for block in blocks}:
        flash[sector : sector + 0x1000] = b"\xff" * 0x1000
    for block in blocks:
        at = block.flash_address - FLASH_START_ADDRESS
        flash[at : at + len(block.payload)] = block.payload
    return bytes(flash)


class Chip:
    def __init__(self, flash: bytes, erase_ms: float = 0, safe_mode_wait: bool = False) -> None:
        self.mcu = mcu = RP2040()
        Simulator(rp2040=mcu)  # never run, but without one the PIO blocks want an event loop
        mcu.logger = ConsoleLogger(LogLevel.ERROR)
        mcu.load_bootrom(BOOTROM_B1)
        mcu.flash[: len(flash)] = flash
        mcu.on_break = self._crash
        mcu.watchdog.on_watchdog_trigger = self._reboot
        if not safe_mode_wait:
            mcu.vreg_and_chip_reset.record_reset_cause(_DEBUG_RESET)
        mcu.core.pc = FLASH_START_ADDRESS
        self.erases = 0
        self.page_writes = 0
        self.busy_ms = 0.0
        self._erase_ns = erase_ms * 1e6
        self._asleep = self._rebooting = False
        self._started_ns = 0.0
        self._state = np.zeros(fast.STATE_SIZE, np.int64)
        self._state[fast.LOWEST_SP] = _STACK_TOP
        self._on_edges: Callable[[list[float]], None] | None = None
        self._memory = [np.asarray(view).view(np.uint8) for view in (mcu.bootrom, mcu.flash, mcu.sram)]
        self._registers = np.asarray(mcu.core.registers)
        self._apply_flash_command = mcu.ssi._apply_command
        mcu.ssi._apply_command = self._count_flash_command  # type: ignore[method-assign]
        self._write_resets = mcu.resets.write_uint32
        mcu.resets.write_uint32 = self._reset_blocks  # type: ignore[method-assign]

    @property
    def ms(self) -> float:
        """Emulated time since power-on."""
        return float(self.mcu.clock.nanos) / 1e6

    def deepest_stack(self) -> int:
        """The most bytes of C stack that MicroPython has used, outside interrupts, since the last call."""
        lowest, self._state[fast.LOWEST_SP] = int(self._state[fast.LOWEST_SP]), _STACK_TOP
        return _STACK_TOP - lowest

    def tap(self, pin: int, on_edges: Callable[[list[float]], None] | None) -> None:
        """Hand over in batches, and not to its listeners, the times in ns at which code moves a low pin."""
        self._state[fast.TAPPED], self._state[fast.TAPPED_HIGH] = 1 << pin if on_edges else 0, 0
        self._on_edges = on_edges

    def after(self, ms: float, action: Callable[[], None]) -> None:
        self.mcu.clock.create_alarm(action).schedule(ms * 1e6)

    def run(self, ms: float) -> None:
        mcu, state, registers = self.mcu, self._state, self._registers
        core, clock, (rom, flash, ram), (pio0, pio1) = mcu.core, mcu.clock, self._memory, mcu.pio
        slots = state.data  # indexing a memoryview costs a third of indexing the array
        start = clock.nanos
        end, slept, last_refused, inputs = start + ms * 1e6, 0.0, 0, fast.FOREIGN
        clock.create_alarm(lambda: None).schedule(ms * 1e6)  # so that there is always a next alarm
        while clock.nanos < end:
            if self._rebooting:
                self._restart()
            pending = bool(core.pending_interrupts & core.enabled_interrupts or core.pending_pend_sv)
            if self._asleep and not pending:
                span = clock.nanos_to_next_alarm
                slept += span
            else:
                self._asleep = False
                if core.interrupts_updated:
                    core.check_for_interrupts()
                slots[fast.FLAGS] = core.apsr
                slots[fast.MASKED] = core.pm
                slots[fast.EVENT] = core.event_registered
                slots[fast.PENDING] = pending
                slots[fast.NOW] = int(clock.nanos - self._started_ns) // _CYCLE_NS
                slots[fast.EXCEPTION] = core.ipsr
                slots[fast.INPUTS], inputs = inputs, fast.FOREIGN
                budget = int(clock.nanos_to_next_alarm) // _CYCLE_NS + 1
                if self._on_edges:
                    budget = min(budget, fast.MOST_EDGES)
                span = fast.sprint(registers, rom, flash, ram, state, budget) * _CYCLE_NS
                if slots[fast.EDGE_COUNT]:
                    self._hand_over_edges()
                core.apsr = slots[fast.FLAGS]
                core.pm = slots[fast.MASKED] == 1
                core.event_registered = slots[fast.EVENT] == 1
                if refused := slots[fast.REFUSED]:
                    if refused == last_refused and refused in _SPIN_NS:
                        span = max(span, min(_SPIN_NS[refused], clock.nanos_to_next_alarm))
                        refused = 0
                    last_refused = refused
                    if pio0.stopped and pio1.stopped:
                        clock.tick(span)
                    else:
                        self._pass_with_pio(span)
                    # An interrupt raised just now waits for one instruction: rp2040py would go on to run
                    # the handler's first, which may belong to `sprint`.
                    updated, core.interrupts_updated = core.interrupts_updated, False
                    span = core.execute_instruction() * _CYCLE_NS
                    core.interrupts_updated |= updated
                    if refused == _INPUTS and clock.nanos_to_next_alarm > span:
                        inputs = mcu.read_uint32(_INPUTS)  # they hold until the next sprint ends
                    # Sleep is kept here: rp2040py would sleep through an interrupt that is already pending.
                    self._asleep, core.waiting = core.waiting, False
            if pio0.stopped and pio1.stopped:
                clock.tick(span)
            else:
                self._pass_with_pio(span)
        self.busy_ms += (clock.nanos - start - slept) / 1e6

    def _pass_with_pio(self, span: float) -> None:
        """rp2040py steps a state machine once a call, so time stops wherever one is due or might be fed."""
        clock, (pio0, pio1) = self.mcu.clock, self.mcu.pio
        clock.tick(0)  # an alarm may be due already
        while span > 0:
            due = min(
                pio0.next_due_fp - pio0.cycle_fp, pio1.next_due_fp - pio1.cycle_fp
            )  # in 256ths of a cycle
            step = min(span, max(_CYCLE_NS, min((due + 255 >> 8) * _CYCLE_NS, clock.nanos_to_next_alarm)))
            span -= step
            clock.tick(step)
            cycles = int(step) // _CYCLE_NS
            pio0.advance(cycles)
            pio1.advance(cycles)

    def _hand_over_edges(self) -> None:
        assert self._on_edges
        count, self._state[fast.EDGE_COUNT] = self._state[fast.EDGE_COUNT], 0
        cycles = self._state[fast.FIRST_EDGE : fast.FIRST_EDGE + count]
        self._on_edges((cycles * _CYCLE_NS + self._started_ns).tolist())

    def _count_flash_command(self) -> None:
        command = self.mcu.ssi._tx_buffer[:1]
        self._apply_flash_command()
        if command and command[0] in (CMD_SECTOR_ERASE, CMD_BLOCK_ERASE):
            self.erases += 1
            self.mcu.clock.tick(self._erase_ns)
        elif command and command[0] == CMD_PAGE_PROGRAM:
            self.page_writes += 1

    def _reset_blocks(self, offset: int, value: int) -> None:
        # rp2040py only stores this register, and CircuitPython cannot reopen a bus that still looks enabled.
        self._write_resets(offset, value)
        for bus, bit in zip(self.mcu.i2c, (RESET_I2C0, RESET_I2C1), strict=True):
            if offset == RESET and value & bit:
                bus.reset()

    def _reboot(self) -> None:
        self._rebooting = True

    def _restart(self) -> None:
        self.mcu.enter_reset(from_watchdog=True)
        self.mcu.leave_reset()
        self._state[:] = 0
        self._state[fast.LOWEST_SP] = _STACK_TOP
        self._started_ns = self.mcu.clock.nanos
        self._asleep = self._rebooting = False

    def _crash(self, _code: int) -> None:
        raise ChipError(
            f"The chip hit a breakpoint at {self.mcu.core.pc:#x}, {self.ms:.1f} ms after power-on."
        )
