"""How far the assembler must turn each part.

JLCPCB counts from the pose of its own footprint for that stock number, which is not KiCad's, and which
differs between parts in one package. So the turn is whatever carries its pad 1 on to the board's.
"""

import cmath
import math
from dataclasses import dataclass

from glovebox_tools.kit.travel import parts
from glovebox_tools.kit.travel.board import Footprint
from glovebox_tools.kit.travel.layout import Point

_LEEWAY = 20  # degrees, as the two footprints' pads are not the same size


@dataclass(frozen=True)
class Zero:
    """The assembler's footprint before it is turned, from public copies of it."""

    pad_1: Point  # from the middle of the pads, with y running up
    source: str
    confirmed: bool = True  # two or more copies agree, and none differs


ZEROS = {
    parts.LED: Zero((-1.5, -2.5), "one copy, in jaikr-dev/wled-board-atopile-workshop", False),
    parts.BOOST: Zero((0.75, -0.5), "two tscircuit imports"),
    parts.LIMITER: Zero((1.35, -0.95), "two tscircuit imports"),
    parts.P_FET: Zero((1, -0.95), "the tables of ecadlib and Fabrication-Toolkit, and a tscircuit import"),
    parts.N_FET: Zero((1, -0.95), "two tscircuit imports"),
    parts.BUTTON: Zero((-3, 1.85), "three tscircuit imports"),
    parts.LEADS: Zero((1, 0), "one tscircuit import", False),
    parts.SCREEN: Zero((3, 0), "none: taken to be like the two-pin socket", False),
    parts.SOCKET: Zero((-24.13, 0), "none; either way round will do", False),
    parts.SLIDER: Zero((-2, 0), "none", False),
    parts.SHIFTER: Zero((1.15, -0.95), "a public design, with which a tscircuit import disagrees", False),
}


def centre(each: Footprint) -> Point:
    """The middle of a part's numbered pads."""
    xs, ys = zip(*(pad.at for pad in each.pads if pad.number), strict=True)
    return (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2


def turn(each: Footprint) -> int:
    """Degrees anticlockwise, looking at the side that the part is on."""
    if each.part not in ZEROS:
        if len(each.part.pins) > 2:
            raise ValueError(f"nothing says where the assembler has pad 1 of {each.part.lcsc}")
        return round(each.turn)
    (x, y), first = centre(each), each.pad(each.part.pins[0]).at
    on_board = complex((x - first[0]) if each.back else (first[0] - x), y - first[1])
    degrees = math.degrees(cmath.phase(on_board / complex(*ZEROS[each.part].pad_1)))
    if abs(degrees - 90 * round(degrees / 90)) > _LEEWAY:
        raise ValueError(f"no quarter turn puts the assembler's pad 1 on that of {each.ref}")
    return 90 * round(degrees / 90) % 360
