"""Wiring profiles: which GPIO each part is on. docs/flashing.md gives the format."""

import re
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from glovebox_firmware.buttons import NAMES
from glovebox_tools.errors import UserError
from glovebox_tools.files import read_text

PROFILES = Path(__file__).with_name("profiles")
ABSENT = -1
_PARTS = ("leds", "sda", "scl")
_BUTTONS = tuple(f"buttons.{name}" for name in NAMES)
# The profile's key for each of the travel board's constants in pins.py.
_TRAVEL = {
    "TRAVEL_STRAP": "travel.strap",
    "OLED_RESET": "travel.oled_reset",
    "LED_POWER": "travel.led_power",
    "CELLS_SENSE": "travel.cells_sense",
    "USB_SENSE": "travel.usb_sense",
    "POWER_OFF": "travel.power_off",
}
_KEYS = (*_PARTS, *_BUTTONS, *_TRAVEL.values())
_GPIOS, _GPIOS_OF_RP2350B = 30, 48
_ANALOGUE = (*range(26, 30), *range(40, 48))
_RADIO = (23, 24, 25, 29)


@dataclass(frozen=True)
class Wiring:
    name: str  # for messages
    gpios: dict[str, int]  # by key, such as "sda" or "buttons.ok"

    @property
    def leds(self) -> int:
        return self.gpios["leds"]

    @property
    def sda(self) -> int:
        return self.gpios["sda"]

    @property
    def scl(self) -> int:
        return self.gpios["scl"]

    @property
    def i2c(self) -> int:
        return _controller(self.sda)

    @property
    def buttons(self) -> tuple[int, ...]:
        return tuple(self.gpios.get(key, ABSENT) for key in _BUTTONS)

    @property
    def constants(self) -> dict[str, object]:
        """The values for the firmware's pins.py."""
        return {
            "LED_DATA": self.leds,
            "OLED_I2C": self.i2c,
            "OLED_SDA": self.sda,
            "OLED_SCL": self.scl,
            "BUTTONS": self.buttons,
            **{constant: self.gpios.get(key, ABSENT) for constant, key in _TRAVEL.items()},
        }

    @property
    def text(self) -> str:
        """A profile that `parse` reads back."""
        return "".join(f"{key} = {self.gpios[key]}\n" for key in _KEYS if key in self.gpios)

    def check_fits(self, chip: str | None, board: str | None) -> None:
        """Refuse a pin that this chip lacks, or that this model of Pico keeps for itself."""
        count = _GPIOS if board or chip == "RP2040" else _GPIOS_OF_RP2350B
        for key, gpio in self.gpios.items():
            if gpio >= count:
                raise UserError(f"{self.name}: {key} is GP{gpio}, and this board ends at GP{count - 1}.")
            if gpio in _RADIO and board and board.endswith("-w"):
                raise UserError(f"{self.name}: {key} is GP{gpio}, which a W board keeps for its radio.")


def shipped() -> list[str]:
    return sorted(path.stem for path in PROFILES.glob("*.toml"))


def load(profile: str | Path) -> Wiring:
    """From a file, or from the name of a profile that comes with Glovebox."""
    path = Path(profile)
    if not path.is_file() and str(profile) in shipped():
        path = PROFILES / f"{profile}.toml"
    if not path.exists():
        raise UserError(f"{profile} is not a file: --pins takes a TOML file, or {' or '.join(shipped())}.")
    return parse(read_text(path), str(profile))


def parse(text: str, name: str) -> Wiring:
    try:
        table = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise UserError(f"{name} is not TOML, whose lines look like 'sda = 4': {error}.") from error
    try:
        gpios = _gpios(table)
        _check(gpios)
    except ValueError as error:
        raise UserError(f"{name}: {error}.") from error
    return Wiring(name, gpios)


def _gpios(table: dict[str, Any]) -> dict[str, int]:
    gpios: dict[str, int] = {}
    entries = list(table.items())
    for written, value in entries:
        key = written.lower()
        if isinstance(value, dict):
            entries += [(f"{written}.{inner}", gpio) for inner, gpio in value.items()]
        elif key not in _KEYS:
            raise ValueError(f"{written} is not one of {', '.join(_KEYS)}")
        elif key in gpios:
            raise ValueError(f"{key} is given twice")
        elif number := re.fullmatch(r"(?i)(?:GP|GPIO)?([0-9]{1,2})", str(value)):
            gpios[key] = int(number[1])
        else:
            raise ValueError(f"{key} must be a GPIO's number, such as 4 for GP4, and not {value!r}")
    return gpios


def _check(gpios: dict[str, int]) -> None:
    needed = [*_PARTS, *(key for key in _BUTTONS if not key[-1].isdigit())]
    if gpios.keys() & _TRAVEL.values():
        needed += [key for key in _TRAVEL.values() if key != "travel.power_off"]
    if missing := [key for key in needed if key not in gpios]:
        raise ValueError(f"it gives no pin for {', '.join(missing)}")
    users: dict[int, str] = {}
    for key, gpio in gpios.items():
        if users.setdefault(gpio, key) != key:
            raise ValueError(f"{users[gpio]} and {key} are both on GP{gpio}")
        if key.endswith("_sense") and gpio not in _ANALOGUE:
            raise ValueError(f"{key} needs an analogue pin, such as GP26, and GP{gpio} is not one")
    sda, scl = gpios["sda"], gpios["scl"]
    if sda % 2 or not scl % 2 or _controller(sda) != _controller(scl):
        even = sda - sda % 2
        raise ValueError(
            f"I2C cannot have sda on GP{sda} and scl on GP{scl}: sda must be even, and scl one more than "
            f"it, give or take a multiple of 4, as with GP{even} and GP{even + 1}"
        )


def _controller(gpio: int) -> int:
    """The I2C controllers take turns, two pins at a time."""
    return gpio // 2 % 2
