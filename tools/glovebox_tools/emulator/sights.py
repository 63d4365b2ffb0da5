"""Each thing that a player sees on an emulated box, and what the simulator's frames say that it should be."""

import functools
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from glovebox_tools.emulator.oled import MIRRORED
from glovebox_tools.emulator.rig import Rig
from glovebox_tools.simulator import lcd
from glovebox_tools.simulator.port import Frames

_I2C_BYTE_MS = 9 / 400  # nine clocks at 400 kHz
_LED_BYTE_MS = 8 * 1.25 / 1000


class Sight(NamedTuple):
    name: str
    seen: Callable[[], bytes]
    wanted: Callable[[Frames], bytes]
    wire_ms: Callable[[bytes, bytes], float]  # the least that its wire needs, to get from one to another


def sights(rig: Rig) -> list[Sight]:
    named, found = rig.named, []
    if named.lcd:
        wanted = functools.lru_cache(8)(lambda frames: lcd.picture(frames, named.with_board).tobytes())
        found.append(Sight("LCD", lambda: rig.named.lcd_picture().tobytes(), wanted, _by_spi(rig, np.uint16)))
    else:
        wire_ms = _by_spi(rig, np.uint8) if named.screen_wire else _by_i2c
        found.append(Sight("OLED", lambda: rig.oled.picture(), _oled, wire_ms))  # noqa: PLW0108
    if named.matrix:
        found.append(Sight("matrix", lambda: _matrix_of(rig), _matrix, _by_i2c))
    elif rig.wiring.leds >= 0:
        found.append(Sight("LEDs", lambda: rig.leds, lambda frames: frames.wire, _by_chain))
    if named.key_wire:
        found.append(Sight("key lights", lambda: _keys_of(rig), lambda frames: frames.keys, _by_chain))
    return found


def _oled(frames: Frames) -> bytes:
    if not frames.level:
        return bytes(1024)
    return frames.oled[::-1].translate(MIRRORED) if frames.flipped else frames.oled


def _matrix(frames: Frames) -> bytes:
    assert frames.board
    colours = frames.board.colours
    return b"".join(bytes(6) + colours[at : at + 27] + bytes(6) for at in range(0, 243, 27))


def _matrix_of(rig: Rig) -> bytes:
    assert rig.named.matrix
    return rig.named.matrix.picture()


def _keys_of(rig: Rig) -> bytes:
    assert rig.named.key_wire
    return rig.named.key_wire.showing


def _differing(old: bytes, new: bytes, unit: type[np.generic]) -> int:
    return (
        int(np.count_nonzero(np.frombuffer(old, unit) != np.frombuffer(new, unit))) * np.dtype(unit).itemsize
    )


def _by_i2c(old: bytes, new: bytes) -> float:
    return _I2C_BYTE_MS * _differing(old, new, np.uint8)


def _by_spi(rig: Rig, unit: type[np.generic]) -> Callable[[bytes, bytes], float]:
    def wire_ms(old: bytes, new: bytes) -> float:
        assert rig.named.screen_wire
        return rig.named.screen_wire.byte_ms * _differing(old, new, unit)

    return wire_ms


def _by_chain(old: bytes, new: bytes) -> float:
    return _LED_BYTE_MS * len(new) * (old != new)
