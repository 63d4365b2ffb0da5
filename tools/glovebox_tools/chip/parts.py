"""The drivers that a profile can name, and what each must be told.

docs/development/ports.md says how to add one.
"""

from dataclasses import dataclass, field

from glovebox_firmware.saves.settings import ORDERS
from glovebox_tools.chip.boards import TITLES

# In the order of attaching. The lights are last, as they get the current that the others leave.
ROLES = ("screen", "speaker", "key_lights", "lights")
_FOUR_WIRE = ("sck", "mosi", "cs", "dc", "reset")


@dataclass(frozen=True)
class Driver:
    module: str  # in glovebox_firmware/ports/parts, unless the port itself drives it
    title: str
    pins: tuple[str, ...] = ()  # sck and mosi make it an SPI part, and sda and scl an I2C one
    optional_pins: tuple[str, ...] = ()
    choices: dict[str, tuple[object, ...]] = field(default_factory=dict)  # the first of each is its default
    address: int | None = None  # on I2C, for `doctor` to look for
    runtimes: tuple[str, ...] = tuple(TITLES)
    large: bool = False  # it needs the memory that a Pico W's runtime keeps for its radio
    why_not: str = ""  # the reason for a runtime that is left out


# By role, and then by the name that follows `driver =`. A role with one driver needs no name.
DRIVERS = {
    "screen": {
        "st7789": Driver(
            "lcd_words",
            "ST7789 LCD",
            (*_FOUR_WIRE, "backlight"),
            choices={"turn": (0, 1, 2, 3)},
            runtimes=("micropython",),
            large=True,
            why_not="its pixels are drawn by machine code, which CircuitPython cannot run",
        ),
        "sh1106": Driver("sh1106", "SH1106 OLED", _FOUR_WIRE),
    },
    "lights": {
        "screen": Driver("lcd_board", "board on the LCD"),
        "neopixel": Driver(
            "panel",
            "NeoPixel matrix",
            choices={"width": (9, 16), "height": (*range(9, 17),), "zigzag": (True, False), "order": ORDERS},
        ),
        "is31fl3741": Driver("is31fl3741", "IS31FL3741 matrix", ("sda", "scl"), address=0x30),
    },
    "key_lights": {"neopixel": Driver("key_lights", "key lights", ("data",))},
    "speaker": {"pwm": Driver("", "speaker", ("pin",), ("enable",))},
}


@dataclass(frozen=True)
class Part:
    role: str
    name: str  # the driver's
    config: dict[str, object]  # what its `attach` is given

    @property
    def driver(self) -> Driver:
        return DRIVERS[self.role][self.name]

    def number(self, key: str) -> int:
        value = self.config[key]
        assert isinstance(value, int)
        return value
