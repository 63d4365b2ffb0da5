"""The wiring diagram, drawn with schemdraw."""

import schemdraw
from schemdraw import elements
from schemdraw.elements import IcPin

from glovebox_firmware import pins
from glovebox_firmware.ports import power
from glovebox_tools.kit import budget, circuit
from glovebox_tools.kit.sketch import INKS

PIN_SPACING = 0.8
OLED_WARNING = """\
Wire by the names printed on YOUR module.
The order of VCC and GND differs,
and swapping them can burn it."""


def svg() -> str:
    schemdraw.svgconfig.text = "text"  # so that pin names can be searched for
    drawing = schemdraw.Drawing(canvas="svg", show=False, fontsize=12, bgcolor="white", margin=0.6, lw=1.5)
    _pico(drawing)
    _matrix(drawing, 16.5, 13)
    _oled(drawing, 16.5, 4.3)
    _buzzer(drawing, 13, -1.6)
    _note(
        drawing, 1.8, 18, "Glovebox wiring. Numbers are physical pins. Lines with the same name are joined."
    )
    totals = [
        f"{matrix}: {' + '.join(map(str, budget.shares(leds).values()))} mA"
        for matrix, leds in budget.MATRICES.items()
    ]
    _note(
        drawing,
        19,
        1,
        "\n".join([f"{power.SUPPLY_MA} mA from USB = Pico + OLED + dark LEDs + light", *totals]),
    )
    return drawing.get_imagedata("svg").decode() + "\n"


def _note(drawing: schemdraw.Drawing, x: float, y: float, words: str, ink: str = "black") -> None:
    drawing.add(elements.Label().at((x, y)).theta(0).label(words, ofst=0, valign="center", color=INKS[ink]))


def _net(drawing: schemdraw.Drawing, at: tuple[float, float], side: str, name: str, ink: str) -> None:
    end = (at[0] + (-0.8 if side == "left" else 0.8), at[1])
    drawing.add(elements.Line().at(at).to(end).color(INKS[ink]))
    drawing.add(elements.Dot(open=True).at(end).color(INKS[ink]).label(name, side))


def _pico(drawing: schemdraw.Drawing) -> None:
    order = [*range(20, 0, -1), *range(21, 41)]  # schemdraw counts each side from the bottom
    header = [
        IcPin(circuit.HEADER[pin - 1], str(pin), "L" if pin <= 20 else "R", anchorname=f"p{pin}", lblsize=11)
        for pin in order
    ]
    pico = elements.Ic(size=(3.6, 20.5 * PIN_SPACING), pins=header, pinspacing=PIN_SPACING, leadlen=0.7)
    drawing.add(pico.at((0, 0)).theta(0).label("Pico from above, USB at this end", "top"))
    nets = {
        circuit.gpio_pin(pins.LED_DATA): ("LED data", "green"),
        circuit.gpio_pin(pins.OLED_SDA): ("SDA", "blue"),
        circuit.gpio_pin(pins.OLED_SCL): ("SCL", "yellow"),
        circuit.gpio_pin(pins.SPEAKER): ("Sound", "blue"),
        36: ("3.3 V", "orange"),
        40: ("5 V", "red"),
        **dict.fromkeys((3, 8, 23, 38), ("GND", "black")),
    }
    for pin, (name, ink) in nets.items():
        _net(drawing, pico[f"p{pin}"], "left" if pin <= 20 else "right", name, ink)
    for name, pin in circuit.button_pins().items():
        side, (x, y) = "left" if pin <= 20 else "right", pico[f"p{pin}"]
        end = (x + (-2 if side == "left" else 2), y)
        # Drawn left to right on both sides, which keeps the plunger on top.
        drawing.add(elements.Button().endpoints(*sorted([(x, y), end])).color(INKS["purple"]))
        _net(drawing, end, side, "GND", "black")
        _note(drawing, x + (-5.3 if side == "left" else 5.3), y, f"button {name}", "purple")


def _matrix(drawing: schemdraw.Drawing, x: float, y: float) -> None:
    def pin(number: int, side: str) -> IcPin:
        name = circuit.SHIFTER[number - 1]
        return IcPin(name, str(number), side, anchorname=f"p{number}", lblsize=11)  # type: ignore[arg-type]

    legs = [pin(7, "L"), pin(1, "L"), pin(2, "L"), pin(14, "L"), pin(3, "R")]
    shifter = elements.Ic(size=(2.4, 3.6), pins=legs, pinspacing=PIN_SPACING)
    drawing.add(shifter.at((x - 3.5, y - 0.5)).theta(0).label("74AHCT125", "top"))
    for number, name, ink in (
        (14, "5 V", "red"),
        (2, "LED data", "green"),
        (1, "GND", "black"),
        (7, "GND", "black"),
    ):
        _net(drawing, shifter[f"p{number}"], "left", name, ink)
    spare = ", ".join(str(number) for number in circuit.SHIFTER_GROUNDED if number not in (1, 7))
    _note(drawing, x - 2.3, y - 1.3, f"Also to GND: pins {spare}.\nLeave pins 6, 8 and 11 free.")
    resistor = elements.Resistor()  # type: ignore[no-untyped-call]
    drawing.add(resistor.at(shifter["p3"]).right().label(f"R1 {circuit.VALUES['R1']}"))
    legs = [IcPin("DIN", side="L", lblsize=11), IcPin("GND", side="R", lblsize=11)]
    legs.append(IcPin("5V", side="R", anchorname="power", lblsize=11))
    matrix = elements.Ic(size=(2.4, 2.4), pins=legs, pinspacing=PIN_SPACING)
    drawing.add(matrix.at(resistor.end).anchor("DIN").label("WS2812B matrix,\nat its first LED", "top"))
    _net(drawing, matrix["power"], "right", "5 V", "red")
    _net(drawing, matrix["GND"], "right", "GND", "black")
    for name, left, hint in (("C2", x - 3.3, "beside pin 14"), ("C1", x + 3.4, "stripe to GND")):
        capacitor = elements.Capacitor(polar=name == "C1").endpoints((left, y - 3.6), (left + 1.6, y - 3.6))
        drawing.add(capacitor.label(f"{name} {circuit.VALUES[name]}, {hint}", "bottom"))
        _net(drawing, capacitor.start, "left", "5 V", "red")
        _net(drawing, capacitor.end, "right", "GND", "black")


def _buzzer(drawing: schemdraw.Drawing, x: float, y: float) -> None:
    resistor = elements.Resistor()  # type: ignore[no-untyped-call]
    drawing.add(resistor.at((x, y)).right().label(f"R2 {circuit.VALUES['R2']}"))
    disc = elements.Crystal()  # type: ignore[no-untyped-call]
    drawing.add(disc.at(resistor.end).right().label("Piezo buzzer, if wanted", "bottom"))
    _net(drawing, resistor.start, "left", "Sound", "blue")
    _net(drawing, disc.end, "right", "GND", "black")


def _oled(drawing: schemdraw.Drawing, x: float, y: float) -> None:
    nets = {
        "SDA": ("SDA", "blue"),
        "SCL": ("SCL", "yellow"),
        "GND": ("GND", "black"),
        "VCC": ("3.3 V", "orange"),
    }
    legs = [IcPin(name, side="L", lblsize=11) for name in nets]
    oled = elements.Ic(size=(2.4, 3.6), pins=legs, pinspacing=PIN_SPACING)
    drawing.add(oled.at((x - 3.5, y - 1.5)).theta(0).label("128x64 I2C OLED", "top"))
    for name, (net, ink) in nets.items():
        _net(drawing, oled[name], "left", net, ink)
    _note(drawing, x + 3.8, y + 0.3, OLED_WARNING, "red")
