"""The circuit as breadboard wires, worked out from the firmware's pin map.

A hole is its column letter and row number. With the USB socket at the top, columns a to j run left to right.
"""

from dataclasses import dataclass

from glovebox_firmware import buttons, pins

# The Pico's header from pin 1: down the left side, then up the right.
HEADER = (
    *("GP0", "GP1", "GND", "GP2", "GP3", "GP4", "GP5", "GND", "GP6", "GP7"),
    *("GP8", "GP9", "GND", "GP10", "GP11", "GP12", "GP13", "GND", "GP14", "GP15"),
    *("GP16", "GP17", "GND", "GP18", "GP19", "GP20", "GP21", "GND", "GP22", "RUN"),
    *("GP26", "GP27", "AGND", "GP28", "VREF", "3V3", "3V3_EN", "GND", "VSYS", "VBUS"),
)
SHIFTER = ("1OE", "1A", "1Y", "2OE", "2A", "2Y", "GND", "3Y", "3A", "3OE", "4Y", "4A", "4OE", "VCC")
# Gate 1 is enabled by a low OE. The other gates' inputs must not float.
SHIFTER_GROUNDED = tuple(
    pin for pin, name in enumerate(SHIFTER, 1) if not name.endswith("Y") and name not in ("1A", "VCC")
)
SHIFTER_ROW = 23
ROWS = 30
VALUES = {"R1": "330 ohm", "R2": "330 ohm", "C1": "100 uF", "C2": "100 nF"}

LEFT_GROUND, RIGHT_GROUND, FIVE_VOLTS = "left (-) rail", "right (-) rail", "right (+) rail"
STAGES = ("screen", "buttons", "matrix", "numbers", "buzzer")


@dataclass(frozen=True)
class Wire:
    """From a hole or rail to another, or to a part off the board. A key of VALUES as `what` is that part."""

    stage: str
    start: str
    end: str
    what: str
    colour: str


def gpio_pin(gpio: int) -> int:
    return HEADER.index(f"GP{gpio}") + 1


def pin_title(pin: int) -> str:
    return f"pin {pin} ({HEADER[pin - 1]})"


def button_pins() -> dict[str, int]:
    return {name.upper(): gpio_pin(gpio) for name, gpio in zip(buttons.NAMES, pins.BUTTONS, strict=True)}


def pico_hole(pin: int) -> str:
    return f"a{pin}" if pin <= 20 else f"j{41 - pin}"


def shifter_hole(pin: int, inward: int = 0) -> str:
    """The outermost hole in a pin's row, or one so many places nearer the chip."""
    if pin <= 7:
        return f"{'abcd'[inward]}{SHIFTER_ROW + pin - 1}"
    return f"{'jihg'[inward]}{SHIFTER_ROW + 14 - pin}"


def wires() -> list[Wire]:
    return [*_screen_wires(), *_button_wires(), *_matrix_wires(), *_buzzer_wires()]


def _from_pico(stage: str, pin: int, end: str, colour: str) -> Wire:
    return Wire(stage, pico_hole(pin), end, f"Pico {pin_title(pin)}", colour)


def _screen_wires() -> list[Wire]:
    return [
        _from_pico("screen", 3, LEFT_GROUND, "black"),
        _from_pico("screen", 38, RIGHT_GROUND, "black"),
        _from_pico("screen", 8, "OLED GND", "black"),
        _from_pico("screen", 36, "OLED VCC", "orange"),
        _from_pico("screen", gpio_pin(pins.OLED_SDA), "OLED SDA", "blue"),
        _from_pico("screen", gpio_pin(pins.OLED_SCL), "OLED SCL", "yellow"),
    ]


def _button_wires() -> list[Wire]:
    return [
        *(
            _from_pico("numbers" if name.isdigit() else "buttons", pin, f"button {name}", "purple")
            for name, pin in button_pins().items()
        ),
        _from_pico("buttons", 23, "button ground", "black"),
    ]


def _buzzer_wires() -> list[Wire]:
    return [
        Wire("buzzer", pico_hole(gpio_pin(pins.SPEAKER)).replace("j", "i"), "i21", "R2", ""),
        Wire("buzzer", "j21", "buzzer +", f"Pico {pin_title(gpio_pin(pins.SPEAKER))}, through R2", "blue"),
        Wire("buzzer", RIGHT_GROUND, "buzzer GND", "Ground for the buzzer", "black"),
    ]


def _matrix_wires() -> list[Wire]:
    def grounded(pin: int) -> Wire:
        rail = LEFT_GROUND if pin <= 7 else RIGHT_GROUND
        return Wire("matrix", shifter_hole(pin), rail, f"74AHCT125 pin {pin} ({SHIFTER[pin - 1]})", "black")

    return [
        *map(grounded, SHIFTER_GROUNDED),
        Wire("matrix", shifter_hole(14), FIVE_VOLTS, "74AHCT125 pin 14 (VCC)", "red"),
        _from_pico("matrix", 40, FIVE_VOLTS, "red"),
        _from_pico("matrix", gpio_pin(pins.LED_DATA), shifter_hole(2), "green"),
        Wire("matrix", shifter_hole(14, 2), shifter_hole(13, 2), "C2", ""),
        Wire("matrix", shifter_hole(3, 2), f"c{ROWS}", "R1", ""),
        Wire("matrix", FIVE_VOLTS, RIGHT_GROUND, "C1", ""),
        Wire("matrix", RIGHT_GROUND, "matrix GND", "Ground for the LEDs", "black"),
        Wire("matrix", FIVE_VOLTS, "matrix 5V", "Power for the LEDs", "red"),
        Wire("matrix", f"a{ROWS}", "matrix DIN", "Data for the LEDs", "green"),
    ]
