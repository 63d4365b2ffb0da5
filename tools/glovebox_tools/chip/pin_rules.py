"""Which of the chip's pins can do what, and which can work together."""

from collections.abc import Callable

_ANALOGUE = (*range(26, 30), *range(40, 48))


def i2c_controller(gpio: int) -> int:
    """The I2C controllers take turns, two pins at a time."""
    return gpio // 2 % 2


def spi_controller(gpio: int) -> int:
    """The SPI controllers take turns, eight pins at a time."""
    return gpio // 8 % 2


def pwm_slice(gpio: int) -> int:
    """The pins of one slice share a frequency."""
    return gpio // 2 % 8 if gpio < 32 else 8 + gpio // 2 % 4


def check(gpios: dict[str, int]) -> None:
    """Raise ValueError for a profile's pins that the chip cannot use as their keys say."""
    users: dict[int, str] = {}
    for key, gpio in gpios.items():
        if users.setdefault(gpio, key) != key:
            raise ValueError(f"{users[gpio]} and {key} are both on GP{gpio}")
        if key.endswith("_sense") and gpio not in _ANALOGUE:
            raise ValueError(f"{key} needs an analogue pin, such as GP26, and GP{gpio} is not one")
    for key, gpio in gpios.items():
        if key.endswith("sda"):
            _check_i2c(gpio, gpios[key.removesuffix("sda") + "scl"])
        if key.endswith("sck"):
            _check_spi(gpio, gpios[key.removesuffix("sck") + "mosi"])
    _check_apart(gpios, ("sda",), i2c_controller, "I2C controller")
    _check_apart(gpios, ("sck",), spi_controller, "SPI controller")
    _check_apart(gpios, ("backlight", "speaker.pin"), pwm_slice, "PWM slice")


def _check_i2c(sda: int, scl: int) -> None:
    if sda % 2 or not scl % 2 or i2c_controller(sda) != i2c_controller(scl):
        even = sda - sda % 2
        raise ValueError(
            f"I2C cannot have sda on GP{sda} and scl on GP{scl}: sda must be even, and scl one more than "
            f"it, give or take a multiple of 4, as with GP{even} and GP{even + 1}"
        )


def _check_spi(sck: int, mosi: int) -> None:
    if sck % 4 != 2 or mosi % 4 != 3 or spi_controller(sck) != spi_controller(mosi):
        clock = sck - sck % 4 + 2
        raise ValueError(
            f"SPI cannot have sck on GP{sck} and mosi on GP{mosi}: sck must be 2 more than a multiple of 4, "
            f"and mosi one of the same controller's that is 3 more, as with GP{clock} and GP{clock + 1}"
        )


def _check_apart(
    gpios: dict[str, int], endings: tuple[str, ...], unit: Callable[[int], int], what: str
) -> None:
    users: dict[int, str] = {}
    for key in (key for key in gpios if key.endswith(endings)):
        if (other := users.setdefault(unit(gpios[key]), key)) != key:
            raise ValueError(f"{other} (GP{gpios[other]}) and {key} (GP{gpios[key]}) would share one {what}")
