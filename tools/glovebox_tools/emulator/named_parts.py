"""The parts that a profile names, as models on the emulated chip's pins."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from rp2040py.gpio_pin import GPIOPinState
from rp2040py.peripherals.pwm import CSR_EN

from glovebox_firmware.ports.parts import lcd_words
from glovebox_tools.chip.pin_rules import pwm_slice
from glovebox_tools.chip.wiring import Wiring
from glovebox_tools.emulator.chip import Chip
from glovebox_tools.emulator.is31fl3741 import Is31fl3741
from glovebox_tools.emulator.oled import Oled
from glovebox_tools.emulator.spi import SpiWire
from glovebox_tools.emulator.st7789 import St7789
from glovebox_tools.emulator.wires import LedWire, MatrixWire, Wire
from glovebox_tools.simulator.lcd import Pixels

_PWM_FUNCTION = 4
_MOST_MHZ = {"st7789": 62.5, "sh1106": 10}


class Wave(NamedTuple):
    hertz: float
    duty: float  # the share of the time that the pin is high


class NamedParts:
    """What the profile does not name is None."""

    def __init__(self, chip: Chip, wiring: Wiring, oled: Oled) -> None:
        self._chip, self._wiring, self._parts = chip, wiring, wiring.parts
        screen, lights, keys = (self._parts.get(role) for role in ("screen", "lights", "key_lights"))
        self.with_board = bool(lights and lights.name == "screen")
        self.lcd = St7789(screen.number("turn")) if screen and screen.name == "st7789" else None
        self.screen_wire = SpiWire(chip, self.lcd or oled, screen, _MOST_MHZ[screen.name]) if screen else None
        self.matrix = Is31fl3741() if lights and lights.name == "is31fl3741" else None
        self.matrix_wire = MatrixWire(chip, self.matrix, lights) if self.matrix and lights else None
        self.key_wire = LedWire(chip, Wiring(keys.name, {"leds": keys.number("data")})) if keys else None

    def wires(self) -> Iterator[Wire]:
        return filter(None, (self.screen_wire, self.matrix_wire, self.key_wire))

    def plug_matrix(self, plugged: bool) -> None:
        assert self.matrix and self.matrix_wire
        (self.matrix.plug_in if plugged else self.matrix.unplug)()
        self.matrix_wire.update_pull_ups()

    @property
    def backlight(self) -> float:
        return self._wave(self._parts["screen"].number("backlight")).duty

    @property
    def speaker(self) -> Wave:
        return self._wave(self._wiring.speaker)

    @property
    def tone(self) -> float:
        """What the speaker is sounding, in hertz, or 0."""
        wave = self.speaker
        enabled = self._wiring.amplifier < 0 or self._wave(self._wiring.amplifier).duty
        return wave.hertz if enabled and 0 < wave.duty < 1 else 0

    def lcd_picture(self) -> Pixels:
        assert self.lcd
        return self.lcd.glass() if self.backlight else np.zeros_like(self.lcd.glass())

    def lcd_words(self) -> bytes:
        """The words' pages, read back from the LCD's pixel at the middle of each of theirs."""
        top, page = lcd_words.UNDER_BOARD if self.with_board else lcd_words.ALONE
        rows, columns = top + (2 * np.arange(64) + 1) * page // 16, (2 * np.arange(128) + 1) * 15 // 16
        lit = self.lcd_picture()[np.ix_(rows, columns)] & 31 > 22
        return np.packbits(lit.reshape(8, 8, 128), axis=1, bitorder="little").tobytes()

    def _wave(self, gpio: int) -> Wave:
        pin, pwm = self._chip.mcu.gpio[gpio], self._chip.mcu.pwm.channels[pwm_slice(gpio)]
        if pin.function_select != _PWM_FUNCTION or not pwm.csr & CSR_EN:
            return Wave(0, float(pin.value == GPIOPinState.HIGH))
        steps, high = pwm.top + 1, pwm.cc >> 16 * (gpio & 1) & 0xFFFF
        return Wave(125e6 * 16 / (pwm.div or 4096) / steps, min(1, high / steps))
