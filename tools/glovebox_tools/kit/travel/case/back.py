"""The back half of the case, its battery door, and the liner that shuts in the holder and the door's nut."""

from cmath import rect
from math import pi, sqrt

from manifold3d import CrossSection, Manifold

from glovebox_tools.kit.travel import layout
from glovebox_tools.kit.travel.case import sizes
from glovebox_tools.kit.travel.case.shapes import disc, joined, loft, merged, plate, shell, slab, span, text
from glovebox_tools.kit.travel.case.sizes import BOARD_BACK, BOTTOM, ENGRAVED, FLOOR, PLAY, SEAM
from glovebox_tools.kit.travel.layout import HOLDER, HOLDER_AT, Point

UNDER_KEYS = ((131, 66.5), (166, 66.5), (146.5, 88))  # pillars, so that the board does not give when pressed
DOOR_SCREW = (HOLDER_AT[0] + HOLDER[0] / 2 + 6, HOLDER_AT[1])
DOOR_PLAY = 0.15
WELL_PLAY, WELL_TOP = 0.5, -8.0


def _screw_hole(at: Point, seat: float) -> Manifold:
    head, shank = disc(at, sizes.SCREW_HEAD), disc(at, sizes.SCREW_CLEAR)
    return loft((head, BOTTOM - 1), (head, seat), (shank, seat + 1.6)) + slab(shank, seat, 1)


def _from_behind(words: str, at: Point, size: float) -> Manifold:
    return slab(text(words, (0, 0), size, 0.3).mirror((1, 0)).translate(at), BOTTOM - 1, BOTTOM + ENGRAVED)


def _doorway(play: float) -> Manifold:
    """Every edge slopes. One end hooks over the floor; the other is a gable, which the screw pulls tight."""
    (x, y), length, width = HOLDER_AT, HOLDER[0] - 3 - 2 * play, HOLDER[1] - 1 - 2 * play
    lean = 0.95 * (FLOOR - BOTTOM)
    outside = plate((x + lean, y), length, width + 2 * lean, 2 + lean)
    leaf = loft((outside, BOTTOM), (plate((x, y), length, width, 2), FLOOR))
    start, end, half = x + length / 2 - 4, DOOR_SCREW[0] + 7 - play, 6 - play
    foot, ridge = span(start, y - half, end, y + half), span(start, y - 0.1, end - half + 0.3, y + 0.1)
    return leaf + loft((foot, BOTTOM), (ridge, BOTTOM + half))


def _holder(margin: float) -> CrossSection:
    return plate(HOLDER_AT, HOLDER[0] + 2 * margin, HOLDER[1] + 2 * margin)


def door() -> Manifold:
    cuts = slab(_holder(WELL_PLAY), FLOOR, 0) + _screw_hole(DOOR_SCREW, BOTTOM + 0.2)
    return _doorway(DOOR_PLAY) - cuts - _from_behind("3 x AA", HOLDER_AT, 5)


def hexagon(play: float = 0) -> CrossSection:
    """Of the door's nut, with a flat towards the holder."""
    return CrossSection.circle((sizes.NUT[0] + 2 * play) / sqrt(3), 6).rotate(90).translate(DOOR_SCREW)


def liner() -> Manifold:
    """A sheet, with a lip down each long side of the holder, and a plug that keeps the nut in its pocket."""
    low = BOARD_BACK - sizes.LINER
    sheet = _holder(WELL_PLAY + 1.6) + plate(DOOR_SCREW, 12, 12, 3)
    lips = (_holder(WELL_PLAY + 1.6) - _holder(WELL_PLAY)) ^ plate(HOLDER_AT, 30, 2 * HOLDER[1])
    plug = hexagon(-0.05) - disc(DOOR_SCREW, sizes.SCREW_CLEAR)
    return joined(
        (
            slab(sheet, low, BOARD_BACK),
            slab(lips, WELL_TOP + 0.1, BOARD_BACK),
            slab(plug, sizes.NUT_TOP + 0.2, BOARD_BACK),
        )
    )


def _well() -> CrossSection:
    """The wall round the holder. It is open at the corners, where a holder's leads come out."""
    wall = _holder(WELL_PLAY + 1.6) ^ (
        plate(HOLDER_AT, 2 * HOLDER[0], HOLDER[1] - 16) + plate(HOLDER_AT, HOLDER[0] - 8, 2 * HOLDER[1])
    )
    return wall + plate(DOOR_SCREW, 16, 16, 3) - _holder(WELL_PLAY)


def _cheek(y: float) -> Manifold:
    """One of two beside the switch, so that nothing flat can reach its lever."""
    inside, outside = layout.WIDTH + PLAY + 1, layout.WIDTH + PLAY + sizes.WALL
    root, full = (
        span(inside, y - 2.5, outside, y + 2.5),
        span(inside, y - 1.5, outside + sizes.GUARD, y + 1.5),
    )
    return loft((root, sizes.SLIDER_Z - 5), (full, sizes.SLIDER_Z - 2), (full, SEAM), (root, SEAM))


def back() -> Manifold:
    root, (_, slider_y) = FLOOR - 0.5, layout.SLIDER
    body = joined(
        (
            shell(SEAM, FLOOR, BOTTOM),
            *(slab(disc(at, 10), root, BOARD_BACK) for at in layout.SCREWS),
            *(slab(disc(at, 7), root, BOARD_BACK) for at in UNDER_KEYS),
            slab(_well(), root, WELL_TOP),
            *(_cheek(slider_y + side) for side in (-7.5, 7.5)),
        )
    )
    usb_sill = sizes.USB_Z - sizes.USB_PLUG[1] / 2 - PLAY
    vents = (complex(*layout.BUZZER) + rect(3.4 * (count > 0), count * pi / 3) for count in range(7))
    rings = merged(disc(at, sizes.FOOT[0] + 2.4) - disc(at, sizes.FOOT[0] + 0.8) for at in sizes.FEET)
    cuts = (
        *(_screw_hole(at, sizes.SCREW_SEAT) for at in layout.SCREWS),
        _doorway(0),
        slab(disc(DOOR_SCREW, sizes.SCREW_CLEAR), BOTTOM, 0),
        slab(hexagon(0.15), sizes.NUT_TOP - sizes.NUT[1], 0),
        slab(plate((layout.WIDTH + 3, sizes.PICO_Y), 8, sizes.USB_PLUG[0] + 2 * PLAY), usb_sill, 1),
        slab(
            merged((disc(sizes.BOOTSEL, 4), *(disc((at.real, at.imag), 1.8) for at in vents))),
            BOTTOM - 1,
            FLOOR + 1,
        ),
        _from_behind("BOOTSEL", (sizes.BOOTSEL[0], sizes.BOOTSEL[1] + 6), 2.6),
        slab(rings, BOTTOM - 1, BOTTOM + ENGRAVED),
        slab(plate((layout.WIDTH + 2, slider_y), 8, 9), sizes.SLIDER_Z - 1.6, 1),
        _from_behind("ON", (layout.WIDTH - 5, slider_y + 5), 2.6),
        _from_behind("OFF", (layout.WIDTH - 5, slider_y - 5), 2.6),
    )
    return body - joined(cuts)
