"""The board's circuit: each component, its place and its nets. GPIOs come from the firmware's pin map."""

from dataclasses import dataclass

from glovebox_firmware import buttons, pins
from glovebox_firmware.ports.neopixels import place
from glovebox_firmware.saves.settings import Settings
from glovebox_tools.kit.circuit import HEADER
from glovebox_tools.kit.travel import layout, parts
from glovebox_tools.kit.travel.layout import Point


@dataclass(frozen=True)
class Component:
    ref: str
    part: parts.Part
    at: Point
    turn: int  # degrees anticlockwise
    nets: str  # from pad 1, with - for a pad that is left free
    back: bool = False

    @property
    def pads(self) -> dict[str, str]:
        return {str(pad): net for pad, net in enumerate(self.nets.split(), 1) if net != "-"}


# Well away from the screen and the screws, so that only what U1 has limited comes near them.
CELLS = [
    Component("J3", parts.LEADS, (157, 71.3), 180, "CELLS GND", back=True),
    Component("F1", parts.FUSE, (161.5, 71.3), 0, "CELLS FUSED"),
    Component("Q1", parts.P_FET, (166.6, 71.3), 180, "GND GUARDED FUSED"),
    Component("C1", parts.C100N, (169.7, 71.125), 270, "GUARDED GND"),
    Component("U1", parts.LIMITER, (173, 71.3), 0, "GUARDED GND ON - CELLS_LIMIT SWITCHED"),
    Component("R2", parts.R27K, (176.8, 71.8), 0, "CELLS_LIMIT GND"),
    Component("Q2", parts.P_FET, (180.5, 9.6), 90, "VBUS VSYS SWITCHED"),
    # When hot, the Pico's diode leaks enough to lift an unplugged VBUS and turn Q2 off.
    Component("R3", parts.R1K, (183, 21.825), 270, "VBUS GND"),
]
# The slider may take only 0.1 A, so it just tells U1 to switch. A pulse on POWER_OFF pulls ON low, and then
# Q3 and Q4 hold each other on, and ON low, until the slider is moved.
SWITCH = [
    Component("R17", parts.R1K, (171.2, 68.2), 0, "GUARDED FEED"),
    Component("SW13", parts.SLIDER, (layout.SLIDER[0], layout.SLIDER[1] - 2), 270, "DRAIN ASKED FEED", True),
    # With less resistance here, C2 would drive ON below ground as the latch lets go.
    Component("R18", parts.R100K, (184, 56), 90, "DRAIN GND"),
    Component("R1", parts.R100K, (184.3, 49.8), 0, "ON ASKED"),
    Component("C2", parts.C100N, (184.3, 47.2), 0, "ON ASKED"),
    Component("Q3", parts.P_FET, (184.3, 43.6), 90, "ON ASKED LATCHED"),
    Component("Q4", parts.N_FET, (180.6, 40.6), 180, "LATCHED GND ON"),
    Component("R19", parts.R100K, (184.3, 39.9), 90, "LATCHED GND"),
    Component("C10", parts.C100N, (186.6, 39.95), 90, "LATCHED GND"),
    Component("Q5", parts.N_FET, (153.5, 22), 0, "POWER_OFF GND ON"),
    Component("R20", parts.R4K7, (149.4, 21.875), 270, "POWER_OFF GND"),
]
SENSING = [
    Component("R4", parts.R10K, (168, 26), 180, "SWITCHED CELLS_SENSE"),
    Component("R5", parts.R10K, (162.5, 23), 180, "CELLS_SENSE GND"),
    Component("C3", parts.C100N, (162.5, 21), 180, "CELLS_SENSE GND"),
    Component("R6", parts.R10K, (172, 21), 180, "VBUS USB_SENSE"),
    Component("R7", parts.R10K, (169, 21.825), 270, "USB_SENSE GND"),
]
# A pull-down on a GPIO must be under 8.2k, or an RP2350's leak (erratum E9) can hold the pin high.
LED_SUPPLY = [
    Component("C4", parts.C22U, (127, 21.25), 270, "VSYS GND"),
    Component("L1", parts.INDUCTOR, (123.2, 20.3), 180, "VSYS SW"),
    Component("U2", parts.BOOST, (122, 24), 180, "FEEDBACK LED_POWER VSYS GND SW LED_VDD"),
    Component("C5", parts.C22U, (119.55, 24), 90, "LED_VDD GND"),
    Component("C6", parts.C22U, (117.4, 24), 90, "LED_VDD GND"),
    Component("R8", parts.R330K, (122.6, 26.6), 0, "LED_VDD FEEDBACK"),
    Component("R9", parts.R56K, (125.8, 26.6), 0, "FEEDBACK GND"),
    Component("R10", parts.R4K7, (130, 24.825), 270, "LED_POWER GND"),
    Component("U3", parts.SHIFTER, (118, 9), 180, "GND LED_DATA GND SHIFTED LED_VDD"),
    Component("C7", parts.C100N, (117.6, 11.8), 0, "LED_VDD GND"),
    Component("R11", parts.R4K7, (123, 8.175), 90, "LED_DATA GND"),
    Component("R12", parts.R330, (113.5, 8.05), 180, "SHIFTED DIN1"),
]
SCREEN = [
    Component("U4", parts.LIMITER, (141, 10.4), 180, "3V3 GND RETRY RETRY OLED_LIMIT OLED_3V3"),
    Component("C8", parts.C100N, (149.4, 10.575), 90, "3V3 GND"),
    Component("R13", parts.R1M, (144.4, 10.525), 90, "3V3 RETRY"),
    Component("C9", parts.C100N, (146.9, 9.7), 0, "RETRY GND"),
    Component("R14", parts.R100K, (137.3, 10.2), 180, "OLED_LIMIT GND"),
    Component("J4", parts.SCREEN, (122, 3.6), 0, "GND OLED_3V3 SCL SDA", back=True),
    Component("R15", parts.R10K, (126, 7.2), 90, "OLED_3V3 SCL"),
    Component("R16", parts.R10K, (128, 7.2), 90, "OLED_3V3 SDA"),
]
# A piezo disc is a capacitor, so a pin that is left high sends no current through it.
SOUND = [
    Component("R21", parts.R330, (133, 21), 270, "BUZZER PIEZO"),
    Component("BZ1", parts.BUZZER, (layout.BUZZER[0] + 2.5, layout.BUZZER[1]), 180, "PIEZO GND", back=True),
    Component("R22", parts.R1M, (130, 32.825), 270, "PIEZO GND"),
]
TEST_POINTS = [
    Component("TP1", parts.TEST_POINT, (176.07, 8.66), 0, "SWITCHED", back=True),
    Component("TP2", parts.TEST_POINT, (110, 20), 0, "LED_VDD", back=True),
    Component("TP3", parts.TEST_POINT, (120, 14.5), 0, "GND", back=True),
    Component("TP4", parts.TEST_POINT, (109.6, 8.05), 0, "DIN1", back=True),
    Component("TP5", parts.TEST_POINT, (134.3, 11.3), 0, "OLED_3V3", back=True),
]


def pico_nets() -> list[str]:
    """The net on each of the Pico's pins, from pin 1."""
    gpios = {
        pins.LED_DATA: "LED_DATA",
        pins.OLED_SDA: "SDA",
        pins.OLED_SCL: "SCL",
        pins.LED_POWER: "LED_POWER",
        pins.POWER_OFF: "POWER_OFF",
        pins.SPEAKER: "BUZZER",
        pins.TRAVEL_STRAP: "GND",
        pins.CELLS_SENSE: "CELLS_SENSE",
        pins.USB_SENSE: "USB_SENSE",
        **{gpio: key_net(name) for name, gpio in zip(buttons.NAMES, pins.BUTTONS, strict=True)},
    }
    nets = {f"GP{gpio}": net for gpio, net in gpios.items()}
    nets |= {"AGND": "GND", **{name: name for name in ("GND", "3V3", "VSYS", "VBUS")}}
    return [nets.get(name, "-") for name in HEADER]


def key_net(name: str) -> str:
    return f"KEY_{name.upper()}"


def sockets() -> list[Component]:
    nets = pico_nets()
    return [
        Component("J1", parts.SOCKET, layout.pico_pin(1), 90, " ".join(nets[:20]), back=True),
        Component("J2", parts.SOCKET, layout.pico_pin(21), 270, " ".join(nets[20:]), back=True),
    ]


def keys() -> dict[str, Component]:
    return {
        name: Component(f"SW{number}", parts.BUTTON, layout.KEYS[name], 0, f"{key_net(name)} GND")
        for number, name in enumerate(buttons.NAMES, 1)
    }


def leds() -> list[Component]:
    """In the order of the chain. Unturned, an LED passes its data to the left."""
    chain = []
    cells = [(column, row) for row in range(9) for column in range(9)]
    for number, (column, row) in enumerate(sorted(cells, key=lambda at: place(Settings(), *at)), 1):
        nets = f"LED_VDD {f'DIN{number + 1}' if number < len(cells) else '-'} GND DIN{number}"
        chain.append(
            Component(f"D{number}", parts.LED, layout.cell(column, row), 0 if row % 2 else 180, nets)
        )
    return chain


def beside(led: Component, x: float, y: float) -> Point:
    """A point of an LED's cell, which turns with the LED."""
    way = -1 if led.turn else 1
    return led.at[0] + way * x, led.at[1] + way * y


def led_capacitors() -> list[Component]:
    return [
        Component(f"C{number}", parts.C100N, beside(led, -1.675, -3.55), led.turn, "LED_VDD GND")
        for number, led in enumerate(leds(), 101)
    ]


def components() -> list[Component]:
    holes = [(parts.SCREW_HOLE, at) for at in layout.SCREWS]
    holes += [(parts.PEG_HOLE, at) for pegs in layout.PEGS.values() for at in pegs]
    return [
        *(*CELLS, *SWITCH, *SENSING, *LED_SUPPLY, *SCREEN, *SOUND, *TEST_POINTS),
        *(*sockets(), *keys().values(), *leds(), *led_capacitors()),
        *(Component(f"H{number}", part, at, 0, "") for number, (part, at) in enumerate(holes, 1)),
        *(Component(f"FID{n}", parts.FIDUCIAL, at, 0, "") for n, at in enumerate(layout.FIDUCIALS, 1)),
    ]
