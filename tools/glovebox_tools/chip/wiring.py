"""Profiles: which parts a box has, and which GPIO each is on.

docs/getting-a-box/flashing.md gives the format.
"""

import json
import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from glovebox_firmware.buttons import NAMES
from glovebox_firmware.pins import SPEAKER
from glovebox_tools.chip import pin_rules
from glovebox_tools.chip.boards import BOARDS, TITLES
from glovebox_tools.chip.parts import DRIVERS, ROLES, Driver, Part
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
_TEXTS = ("about", "board.title", "board.model", "board.circuitpython")
_KEY_ORDER = "key_lights.order"
_GPIOS, _GPIOS_OF_RP2350B = 30, 48
_RADIO = (23, 24, 25, 29)


@dataclass(frozen=True)
class Wiring:
    name: str  # for messages
    gpios: dict[str, int]  # by key, such as "sda" or "buttons.ok"
    settings: dict[str, Any] = field(default_factory=dict)  # every other key, such as "screen.driver"

    @property
    def leds(self) -> int:
        return self.gpios.get("leds", ABSENT)

    @property
    def sda(self) -> int:
        return self.gpios.get("sda", ABSENT)

    @property
    def scl(self) -> int:
        return self.gpios.get("scl", ABSENT)

    @property
    def i2c(self) -> int:
        return pin_rules.i2c_controller(self.sda)

    @property
    def buttons(self) -> tuple[int, ...]:
        return tuple(self.gpios.get(key, ABSENT) for key in _BUTTONS)

    @property
    def about(self) -> str:
        return str(self.settings.get("about", ""))

    @property
    def title(self) -> str | None:
        """The name of a board that is not a Pico."""
        return self.settings.get("board.title")

    @property
    def model(self) -> str | None:
        """The Pico whose runtime it gets unless it is told another."""
        return self.settings.get("board.model")

    @property
    def own_circuitpython(self) -> str | None:
        """The name of CircuitPython's build for this very board."""
        return self.settings.get("board.circuitpython")

    @property
    def runtime(self) -> str:
        """What a first install gets unless it is told another."""
        return "circuitpython" if self.own_circuitpython else "micropython"

    @property
    def parts(self) -> dict[str, Part]:
        """Those that it names, by role. A speaker is not among them, as the port itself drives it."""
        named = [role for role in ROLES if role != "speaker" and f"{role}.driver" in self.settings]
        return {role: self._part(role) for role in named}

    @property
    def speaker(self) -> int:
        """The travel board has a buzzer, so a profile with its pins need not name one."""
        has_buzzer = "travel.strap" in self.gpios and SPEAKER not in self.gpios.values()
        return self.gpios.get("speaker.pin", SPEAKER if has_buzzer else ABSENT)

    @property
    def amplifier(self) -> int:
        return self.gpios.get("speaker.enable", ABSENT)

    @property
    def names_displays(self) -> bool:
        return bool(self.parts.keys() & {"screen", "lights"})

    def _part(self, role: str) -> Part:
        given = {**self.gpios, **self.settings}
        config = {key.partition(".")[2]: given[key] for key in sorted(given) if key.startswith(f"{role}.")}
        name = config.pop("driver")
        if "sck" in config:
            config["bus"] = pin_rules.spi_controller(config["sck"])
        if "sda" in config:
            config["bus"] = pin_rules.i2c_controller(config["sda"])
        return Part(role, name, config)

    @property
    def constants(self) -> dict[str, object]:
        """The values for the firmware's pins.py."""
        return {
            "LED_DATA": self.leds,
            "OLED_I2C": self.i2c,
            "OLED_SDA": self.sda,
            "OLED_SCL": self.scl,
            "BUTTONS": self.buttons,
            "SPEAKER": self.speaker,
            "AMPLIFIER": self.amplifier,
            "PARTS": tuple((role, part.driver.module, part.config) for role, part in self.parts.items()),
            **{constant: self.gpios.get(key, ABSENT) for constant, key in _TRAVEL.items()},
        }

    @property
    def text(self) -> str:
        """A profile that `parse` reads back as the same wiring. What is only for a reader is left out."""
        given = {**self.gpios, **self.settings}
        keys = [key for key in _KEYS if key in given] + sorted(given.keys() - {*_KEYS, "about"})
        return "".join(f"{key} = {json.dumps(given[key], ensure_ascii=False)}\n" for key in keys)

    def check_fits(self, chip: str | None, board: str | None) -> None:
        """Refuse a pin that this chip lacks, or that this model of Pico keeps for itself."""
        count = _GPIOS if board or chip == "RP2040" else _GPIOS_OF_RP2350B
        for key, gpio in self.gpios.items():
            if gpio >= count:
                raise UserError(f"{self.name}: {key} is GP{gpio}, and this board ends at GP{count - 1}.")
            if gpio in _RADIO and board and board.endswith("-w"):
                raise UserError(f"{self.name}: {key} is GP{gpio}, which a W board keeps for its radio.")

    @property
    def runtimes(self) -> list[str]:
        """Those that it can have, the usual one first."""
        return sorted(filter(self.runs_on, TITLES), key=lambda runtime: runtime != self.runtime)

    def crowds(self, board: str | None) -> bool:
        """Whether this model's own runtime leaves too little memory for its parts."""
        return board == "pico-w" and any(part.driver.large for part in self.parts.values())

    def runs_on(self, runtime: str) -> bool:
        return all(runtime in part.driver.runtimes for part in self.parts.values())

    def check_runs_on(self, runtime: str, remedy: str = "") -> None:
        for driver in (part.driver for part in self.parts.values()):
            if runtime not in driver.runtimes:
                other = driver.runtimes[0]
                raise UserError(
                    f"{self.name}: the {driver.title} needs {TITLES[other]}, because {driver.why_not}: "
                    f"pass --runtime {other}{remedy}."
                )


def shipped() -> list[str]:
    return sorted(path.stem for path in PROFILES.glob("*.toml"))


def ready_made() -> list[Wiring]:
    """The shipped profiles that know their own displays. Those that are built on a Pico come first."""
    found = [wiring for wiring in map(load, shipped()) if "screen" in wiring.parts]
    return sorted(found, key=lambda wiring: bool(wiring.title))


def listing() -> str:
    """A line for each shipped profile."""
    return "\n".join(f"  {name:19}{load(PROFILES / f'{name}.toml').about}" for name in shipped())


def load(profile: str | Path) -> Wiring:
    """From a file, or from the name of a profile that comes with Glovebox."""
    path = Path(profile)
    if not path.is_file() and str(profile).lower() in shipped():
        path = PROFILES / f"{str(profile).lower()}.toml"
    if not path.exists():
        *names, last = shipped()
        raise UserError(
            f"{profile} is not a file: --pins takes a TOML file, or {', '.join(names)} or {last}."
        )
    return parse(read_text(path), str(profile))


def parse(text: str, name: str) -> Wiring:
    try:
        table = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise UserError(f"{name} is not TOML, whose lines look like 'sda = 4': {error}.") from error
    try:
        given = _flattened(table)
        drivers = _drivers(given)
        wiring = Wiring(name, *_sorted_out(given, drivers))
        _check_displays(wiring)
        _check_pins(wiring, drivers)
    except ValueError as error:
        raise UserError(f"{name}: {error}.") from error
    return wiring


def _flattened(table: dict[str, Any]) -> dict[str, Any]:
    given: dict[str, Any] = {}
    entries = list(table.items())
    for written, value in entries:
        key = "speaker.pin" if written.lower() == "speaker" else written.lower()
        if isinstance(value, dict):
            entries += [(f"{written}.{inner}", each) for inner, each in value.items()]
        elif key in given:
            raise ValueError(f"{key} is given twice")
        else:
            given[key] = value
    return given


def _drivers(given: dict[str, Any]) -> dict[str, Driver]:
    """The driver of each role that the profile has. Its name is put in `given` where it is implied."""
    roles = {key.partition(".")[0] for key in given if "." in key}
    if "leds" in given and roles & {"screen", "lights"}:
        given.setdefault("lights.driver", "neopixel")
        roles.add("lights")
    drivers = {}
    for role in filter(roles.__contains__, ROLES):
        key, names = f"{role}.driver", tuple(DRIVERS[role])
        if key not in given and len(names) > 1:
            raise ValueError(f"[{role}] needs a driver, which is one of {', '.join(names)}")
        given[key] = _one_of(key, given.get(key, names[0]), names)
        drivers[role] = DRIVERS[role][given[key]]
    return drivers


def _sorted_out(given: dict[str, Any], drivers: dict[str, Driver]) -> tuple[dict[str, int], dict[str, Any]]:
    """The pins, and the settings with their defaults."""
    pins = [*_KEYS, *_keys_of(drivers, optional=True)]
    choices = {f"{role}.{key}": each for role in drivers for key, each in drivers[role].choices.items()}
    gpios, settings = {}, {key: allowed[0] for key, allowed in choices.items()}
    for key, value in given.items():
        role = key.partition(".")[0]
        if key in pins:
            gpios[key] = _gpio(key, value)
        elif key in choices or key == "board.model":
            settings[key] = _one_of(key, value, choices.get(key, tuple(BOARDS)))
        elif key in _TEXTS:
            settings[key] = _text(key, value)
        elif key == _KEY_ORDER:
            names = value if isinstance(value, list) else [value]
            settings[key] = [_one_of(key, str(name), NAMES) for name in names]
        elif role in drivers and key == f"{role}.driver":
            settings[key] = value
        else:
            near = [known for known in (*pins, *choices, *_TEXTS) if known.startswith(f"{role}.")]
            known = (
                near
                if role in (*ROLES, "board")
                else [*_KEYS, *(f"[{table}]" for table in (*ROLES, "board"))]
            )
            raise ValueError(f"{key} is not one of {', '.join(known)}")
    return gpios, settings


def _keys_of(drivers: dict[str, Driver], optional: bool) -> Iterator[str]:
    for role, driver in drivers.items():
        yield from (f"{role}.{pin}" for pin in driver.pins + driver.optional_pins * optional)


def _gpio(key: str, value: object) -> int:
    if not (number := re.fullmatch(r"(?i)(?:GP|GPIO)?([0-9]{1,2})", str(value))):
        raise ValueError(f"{key} must be a GPIO's number, such as 4 for GP4, and not {value!r}")
    return int(number[1])


def _one_of(key: str, value: object, allowed: tuple[object, ...]) -> Any:
    for each in allowed:
        if str(each).lower() == str(value).lower():
            return each
    raise ValueError(f"{key} must be one of {', '.join(map(json.dumps, allowed))}, and not {value!r}")


def _text(key: str, value: object) -> str:
    shape = r"[\w.-]+" if key == "board.circuitpython" else ".+"
    if not (isinstance(value, str) and value.isprintable() and re.fullmatch(shape, value)):
        raise ValueError(f"{key} must be a name in quotes, on one line, and not {value!r}")
    return value


def _check_displays(wiring: Wiring) -> None:
    gpios, parts = wiring.gpios, wiring.parts
    screen, lights = (parts[role].name if role in parts else None for role in ("screen", "lights"))
    if screen and gpios.keys() & {"sda", "scl"}:
        raise ValueError("it has two screens: take out [screen], or sda and scl, which are an I2C OLED's")
    if lights == "screen" and screen != "st7789":
        raise ValueError(
            "only a colour screen can show the board too: give leds, or another driver in [lights]"
        )
    if not lights and "leds" not in gpios and (screen or "sda" in gpios):
        colour = ', or driver = "screen" in [lights]' * (screen == "st7789")
        raise ValueError(
            "it gives no pin for leds, and the words alone will not do, as EasyPass's board and cursor are "
            f"on the 81 coloured lights: give leds{colour}"
        )
    if lights not in (None, "neopixel") and "leds" in gpios:
        raise ValueError(f"it has two sets of lights: take out leds, or the {lights} in [lights]")
    if (screen or lights) and gpios.keys() & _TRAVEL.values():
        raise ValueError("the travel board has its own displays: take out [travel], or [screen] and [lights]")
    if "key_lights" in parts:
        order = wiring.settings.get(_KEY_ORDER, [])
        if not order or len(set(order)) < len(order):
            raise ValueError(f"{_KEY_ORDER} must list the button over each light, once, along the chain")


def _check_pins(wiring: Wiring, drivers: dict[str, Driver]) -> None:
    gpios = wiring.gpios
    needed = ["leds"] * (wiring.settings.get("lights.driver") in (None, "neopixel"))
    needed += ["sda", "scl"] * ("screen" not in drivers)
    needed += [*_keys_of(drivers, optional=False), *(key for key in _BUTTONS if not key[-1].isdigit())]
    if gpios.keys() & _TRAVEL.values():
        needed += [key for key in _TRAVEL.values() if key != "travel.power_off"]
    if missing := [key for key in needed if key not in gpios]:
        raise ValueError(f"it gives no pin for {', '.join(missing)}")
    pin_rules.check(gpios)
