"""The compiled instruction loop against rp2040py's own core."""

import random

import numpy as np
import pytest

from glovebox_tools.emulator import sprint as fast
from glovebox_tools.emulator.chip import Chip

RAM, SIO = 0x20000000, 0xD0000000
CODE = RAM + 0x20000
LDR_R0_FROM_R1, STR_R0_AT_R1 = 0x6808, 0x6008
LSLS, LSRS, ASRS, ADCS, SBCS, RORS = 0x4080, 0x40C0, 0x4100, 0x4140, 0x4180, 0x41C0
ODD_BRANCHES = 0x4778, 0x47F0, 0x47F8  # BX PC, BLX LR and BLX PC, where rp2040py reads the wrong value
EDGES = (0, 1, 2, 31, 32, 33, 255, 256, 0x7FFFFFFF, 0x80000000, 0xFFFFFFFE, 0xFFFFFFFF)


class Stepper:
    def __init__(self):
        self.mcu = Chip(b"").mcu
        self.core = self.mcu.core
        self.registers = np.asarray(self.core.registers)
        self.memory = [
            np.frombuffer(view, np.uint8) for view in (self.mcu.bootrom, self.mcu.flash, self.mcu.sram)
        ]
        self.ram = self.memory[2]
        self.ram[:] = np.frombuffer(random.Random(0).randbytes(len(self.ram)), np.uint8)
        self.state = np.zeros(fast.STATE_SIZE, np.int64)

    def load(self, words, registers, flags=0):
        self.mcu.write_uint16(CODE, words[0])
        self.mcu.write_uint16(CODE + 2, words[-1])
        self.registers[:] = [*registers, *[0] * (15 - len(registers)), CODE]
        self.state[fast.FLAGS] = self.core.apsr = flags

    def sprint(self):
        return fast.sprint(self.registers, *self.memory, self.state, 1)

    def write(self, address, value):
        self.load([STR_R0_AT_R1], [value & 0xFFFFFFFF, address])
        assert self.sprint()

    def read(self, address):
        self.load([LDR_R0_FROM_R1], [0, address])
        assert self.sprint()
        return int(self.registers[0])


def registers_for(op, rng):
    if 0x4800 <= op < 0xA000 or 0xC000 <= op < 0xD000:  # loads and stores: mostly addresses that exist
        low = [RAM + 4 * rng.randrange(256) for _ in range(8)]
        if 0x5000 <= op < 0x6000:
            low[op >> 6 & 7] = 4 * rng.randrange(256)
    else:
        low = [rng.choice((rng.choice(EDGES), rng.getrandbits(32), rng.randrange(40))) for _ in range(8)]
    return [*low, *(rng.getrandbits(31) for _ in range(5)), RAM + 0x400, rng.getrandbits(31)]


def in_disputed_corner(op, registers):
    operand = registers[op >> 3 & 7]
    if op & 0xFFC0 in (LSLS, LSRS, ASRS, RORS):
        return not 0 < operand & 0xFF < 32
    if op & 0xFFC0 in (ADCS, SBCS):
        return bool({operand, registers[op & 7]} & {0x7FFFFFFF, 0xFFFFFFFF})
    return op in ODD_BRANCHES


@pytest.mark.parametrize(
    ("op", "value", "operand", "carry", "result", "nzcv"),
    [
        (LSLS, 1, 32, 0, 0, 0b0110),
        (LSLS, 0xFFFFFFFF, 33, 1, 0, 0b0100),
        (LSRS, 0x80000000, 32, 0, 0, 0b0110),
        (LSRS, 0xFFFFFFFF, 33, 1, 0, 0b0100),
        (LSRS, 6, 256, 1, 6, 0b0010),
        (ASRS, 35, 0, 1, 35, 0b0010),
        (ASRS, 0x80000000, 255, 0, 0xFFFFFFFF, 0b1010),
        (RORS, 1, 0, 1, 1, 0b0010),
        (RORS, 0x80000001, 32, 0, 0x80000001, 0b1010),
        (ADCS, 0x7FFFFFFF, 1, 1, 0x80000001, 0b1001),
        (ADCS, 5, 0xFFFFFFFF, 1, 5, 0b0010),
        (SBCS, 5, 0x7FFFFFFF, 0, 0x80000005, 0b1000),
        (SBCS, 5, 0xFFFFFFFF, 0, 5, 0b0000),
    ],
)
def test_the_disputed_corners(op, value, operand, carry, result, nzcv):
    chip = Stepper()
    chip.load([op | 1 << 3], [value, operand], carry << 29)
    chip.sprint()
    assert (chip.registers[0], chip.state[fast.FLAGS] >> 28) == (result, nzcv)


def test_every_instruction_that_sprint_takes_matches_rp2040py():
    ours, theirs, rng = Stepper(), Stepper(), random.Random(0)
    narrow = [(op,) for op in (*range(0xE800), *list(range(0x4000, 0x4400)) * 10)]
    calls = [(0xF000 | rng.getrandbits(11), 0xD000 | rng.getrandbits(14)) for _ in range(500)]
    masks = [(0xF3EF, 0x8210), (0xF383, 0x8810), (0xF3BF, 0x8F5F)] * 10
    taken, wrong = 0, []
    for words in narrow + calls + masks:
        registers, flags = registers_for(words[0], rng), rng.getrandbits(4) << 28
        if in_disputed_corner(words[0], registers):
            continue
        ours.load(words, registers, flags)
        theirs.load(words, registers, flags)
        if not (cycles := ours.sprint()):
            assert ours.registers.tolist() == theirs.registers.tolist()
            continue
        taken += 1
        expected = (
            theirs.core.execute_instruction(),
            theirs.core.apsr,
            theirs.core.pm,
            theirs.registers.tolist(),
        )
        found = cycles, ours.state[fast.FLAGS], ours.state[fast.MASKED], ours.registers.tolist()
        if found != expected or ours.ram[:0x1000].tobytes() != theirs.ram[:0x1000].tobytes():
            wrong.append((hex(words[0]), registers, flags, found, expected))
    assert wrong[:3] == []
    assert taken > 60_000


@pytest.mark.parametrize(
    ("port", "top", "bottom", "quotient", "remainder"),
    [(0x60, 0xFFFFFFFF, 10, 429496729, 5), (0x68, -7, 2, -3, -1), (0x68, 7, -2, -3, 1), (0x60, 5, 0, -1, 5)],
)
def test_the_divider(port, top, bottom, quotient, remainder):
    chip = Stepper()
    chip.write(SIO + port, top)
    chip.write(SIO + port + 4, bottom)
    assert chip.read(SIO + 0x78) == 3
    assert (chip.read(SIO + 0x74), chip.read(SIO + 0x70)) == (remainder % 2**32, quotient % 2**32)
    assert chip.read(SIO + 0x78) == 1


def test_a_spinlock_is_granted_once_until_released():
    chip, lock = Stepper(), SIO + 0x100 + 4 * 9
    assert [chip.read(lock), chip.read(lock)] == [1 << 9, 0]
    chip.write(lock, 0)
    assert chip.read(lock) == 1 << 9
