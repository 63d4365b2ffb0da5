"""The board's tracks and pours. The back is ground; the front is ground too, but for the LEDs' supply."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from glovebox_tools.kit.travel import circuit, layout
from glovebox_tools.kit.travel.layout import Point

VIA = "via"  # changes sides where the track stands
BACK = "back"  # the same at a through-hole pad, which needs no via
SIGNAL, NECK, FEED, POWER = 0.25, 0.4, 0.5, 1.0

LED_POUR = [
    *((8, 3), (99, 3), (99, 9.3), (117.3, 9.3), (117.3, 13), (114, 16), (114, 24.3)),
    *((122.2, 24.3), (122.2, 33), (105, 33), (102, 36), (102, 95.5), (8, 95.5)),
]


@dataclass(frozen=True)
class Track:
    """Starts on the front, at a pad such as "U1.3", whose net it takes. Corners are cut at 45 degrees.

    A number among the steps is the width from there on.
    """

    width: float
    steps: tuple[str | Point | float, ...]


def _track(width: float, *steps: str | Point | float) -> Track:
    return Track(width, steps)


def _pico(net: str) -> tuple[str, float]:
    """The socket's pad on a net, and its x."""
    pin = circuit.pico_nets().index(net)
    return f"J{pin // 20 + 1}.{pin % 20 + 1}", layout.pico_pin(pin + 1)[0]


def _cells() -> Iterator[Track]:
    yield _track(POWER, "J3.1", "F1.1")
    yield _track(POWER, "J3.2", (152.6, 71.3))
    yield _track(POWER, "J3.2", BACK, (152.6, 71.3))
    yield _track(POWER, "F1.2", "Q1.3")
    yield _track(0.8, "Q1.2", "C1.1", "U1.1")
    yield _track(SIGNAL, "Q1.1", "C1.2", "U1.2")
    yield _track(SIGNAL, "C1.2", (169.7, 73.3), VIA)
    yield _track(SIGNAL, "U1.5", (175.475, 71.3), "R2.1")
    yield _track(SIGNAL, "R2.2", (177.625, 73.2), VIA)
    yield _track(0.8, "U1.6", (176.5, 70.35), VIA, (177.4, 70.35))
    # It narrows to pass between the Pico's pins.
    under_the_pico = (176.07, 37.2), NECK, (176.07, 32.6), POWER, (176.07, 19.4), NECK, (176.07, 14.8), POWER
    yield _track(
        0.8, "U1.6", (177.4, 70.35), VIA, POWER, (180, 67), (180, 42), (176.07, 38), *under_the_pico, "TP1.1"
    )
    yield _track(0.8, "TP1.1", "Q2.3")
    yield _track(SIGNAL, "Q2.1", (178.4, 11.4), VIA, (185, 11.4), "J2.20")
    yield _track(POWER, "Q2.2", (181.45, 13.2))
    yield _track(1.2, "J2.19", (183.3, 13.2), (181.45, 13.2), (129, 13.2), (127, 15.2), "C4.1")


def _switch() -> Iterator[Track]:
    yield _track(SIGNAL, "C1.1", "R17.1")
    yield _track(SIGNAL, "R17.2", (183, 68.2), (184.6, 66.6), (184.6, 62.8), "SW13.3")
    yield _track(SIGNAL, "SW13.1", (185.2, 58), "R18.1")
    yield _track(
        SIGNAL, "SW13.2", BACK, (185.9, 60), (185.125, 59.2), (185.125, 51.3), VIA, "R1.2", "C2.2", "Q3.2"
    )
    yield _track(
        SIGNAL,
        "U1.3",
        (171.86, 73.6),
        VIA,
        (172.86, 74.6),
        (182, 74.6),
        (183.475, 73.1),
        (183.475, 51.3),
        VIA,
        *("R1.1", "C2.1", "Q3.1", (181.6, 44.54), "Q4.3"),
    )
    yield _track(SIGNAL, "Q3.3", "R19.1", "C10.1")
    yield _track(SIGNAL, "Q4.1", (184.3, 41.55))
    yield _track(SIGNAL, "Q4.2", "R19.2", "C10.2", (186.6, 37.9), VIA)
    yield _track(SIGNAL, _pico("POWER_OFF")[0], "R20.1", "Q5.1")
    yield _track(SIGNAL, "R20.2", "Q5.2", (152.56, 24.3), VIA)
    yield _track(SIGNAL, "Q5.3", (159, 23), (160, 30.2), (180, 30.2), (181.15, 31.35), (181.15, 37.2), "Q4.3")


def _sensing() -> Iterator[Track]:
    yield _track(SIGNAL, "R4.1", (176.07, 26), VIA)
    yield _track(SIGNAL, "R4.2", (164.64, 23), (164.64, 21), _pico("CELLS_SENSE")[0])
    yield _track(SIGNAL, "R5.1", (164.64, 23))
    yield _track(SIGNAL, "C3.1", (164.64, 21))
    yield _track(SIGNAL, "J2.20", (185.5, 21), "R3.1", "R6.1")
    yield _track(SIGNAL, "R6.2", "R7.1", (167.18, 19.2), _pico("USB_SENSE")[0])


def _boost() -> Iterator[Track]:
    # The loop that switches runs through pins 4 and 6 and C5, so C5 lies against them with no via between.
    yield _track(0.34, "U2.4", (120.7, 23.5))
    yield _track(0.34, "U2.6", (120.7, 24.5))
    yield _track(0.9, "C6.2", "C5.2", (120.5, 23.1))
    yield _track(0.9, "C6.1", "C5.1", (120.5, 24.9))
    for pad, x in (("C5.2", 119.55), ("C6.2", 117.4)):
        yield _track(0.8, pad, (x, 21.8), VIA)
    yield _track(0.34, "U2.5", (121.85, 24), (122, 23.85))
    yield _track(0.45, "L1.2", (122, 22.4), (122, 23.85))
    yield _track(1.2, "C4.1", "L1.1")
    yield _track(0.3, "U2.3", (123.6, 23.5), "L1.1")
    yield _track(0.8, "C4.2", (128.4, 22.2), VIA)
    yield _track(SIGNAL, "U2.1", (123.425, 25.2), "R8.2", "R9.1")
    yield _track(SIGNAL, "R9.2", (127.8, 26.6), VIA)
    yield _track(SIGNAL, _pico("LED_POWER")[0], (150, 15.1), (131, 15.1), (130, 16.1), "R10.1", "U2.2")


def _screen() -> Iterator[Track]:
    yield _track(
        FEED, "J2.16", (175.1, 14.9), (155.4, 14.9), VIA, (155.4, 11.35), VIA, "C8.1", "R13.1", "U4.1"
    )
    yield _track(SIGNAL, "U4.4", "U4.3", "R13.2", "C9.1")
    yield _track(SIGNAL, "U4.2", (141, 10.4), VIA)
    yield _track(SIGNAL, "C9.2", "C8.2", (152, 9.8), VIA)
    yield _track(SIGNAL, "U4.5", "R14.1")
    yield _track(SIGNAL, "R14.2", (135.4, 9.4), VIA)
    yield _track(FEED, "U4.6", "TP5.1", (133.2, 10.2), (133.2, 9), (132.225, 8.025), "R16.1", "R15.1")
    yield _track(FEED, "R15.1", (125.2, 8.025), (124.5, 7.3), (124.5, 5.2), "J4.2")
    yield _track(SIGNAL, "R15.2", "J4.3")
    yield _track(SIGNAL, "R16.2", "J4.4")
    for net, lane, gap, row, pad in (("SDA", 31.3, 150.67, 7.6, "J4.4"), ("SCL", 32.3, 148.13, 8.5, "J4.3")):
        pin, x = _pico(net)
        yield _track(SIGNAL, pin, (x - 1, lane), (gap, lane), VIA, (gap - 1, row), (130, row), pad)


def _sound() -> Iterator[Track]:
    yield _track(SIGNAL, _pico("BUZZER")[0], (145.52, 18.45), (134.7, 18.45), "R21.1")
    yield _track(SIGNAL, "R21.2", (134.8, 23.6), (133.8, 32), "R22.1", "BZ1.1")


def _matrix() -> Iterator[Track]:
    pin, x = _pico("LED_DATA")
    yield _track(
        SIGNAL, pin, (x - 1.7, 36.6), (135.4, 36.6), VIA, (131.5, 10.6), VIA, (129.9, 9), "R11.1", "U3.2"
    )
    yield _track(SIGNAL, "U3.4", "R12.1")
    yield _track(
        SIGNAL, "R12.2", "TP4.1", (109.6, 5), (106.4, 1.8), (11, 1.8), (9.6, 3.2), (10.6, 11.65), "D1.4"
    )
    chain = circuit.leds()
    for number, led in enumerate(chain, 101):
        yield _track(FEED, f"C{number}.1", f"{led.ref}.1")
        yield _track(FEED, f"C{number}.2", circuit.beside(led, 0.3, -3.55), VIA)
        yield _track(FEED, f"{led.ref}.3", circuit.beside(led, 2.45, 3.2), VIA)
    for led, following in pairwise(chain):
        leaving = circuit.beside(led, -4, 1.65)
        arriving = circuit.beside(following, 4, -1.65)
        bend = [circuit.beside(led, -5, 0.65)] if led.turn == following.turn else []
        yield _track(SIGNAL, f"{led.ref}.2", leaving, *bend, arriving, f"{following.ref}.4")


def _keys() -> Iterator[Track]:
    """Down the back from the Pico to a lane of its own, then along the front, so that no two cross."""
    lanes = {"1": 38, "2": 39.2, "3": 40.4, "4": 41.6, "6": 42.8, "5": 44}
    lanes |= {"up": 72, "ok": 77, "back": 78.5, "left": 82.5, "down": 84, "right": 85.5}
    # These two start in the far row of pins, and go round the antenna.
    detours = {"ok": [(138, 17.11), (137.2, 17.9)], "back": [(140, 15.3), (137.6, 15.3), (136.4, 16.5)]}
    for name, key in circuit.keys().items():
        pin, x = _pico(circuit.key_net(name))
        detour = detours.get(name, [])
        turn = (detour[-1][0] if detour else x, lanes[name])
        left, top = key.at[0] - 3.1, key.at[1] - 1.85
        corner = (left + (0.8 if turn[0] > left else -0.8), lanes[name])
        pads = (left, lanes[name] + 0.8), (left, top), (left + 6.2, top)
        yield _track(SIGNAL, pin, BACK, *detour, turn, VIA, corner, *pads)


def tracks() -> list[Track]:
    return [*_cells(), *_switch(), *_sensing(), *_boost(), *_screen(), *_sound(), *_matrix(), *_keys()]
