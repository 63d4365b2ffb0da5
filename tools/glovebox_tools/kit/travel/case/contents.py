"""Models of all that the case holds, for checking the fit. The board's comes from the board file."""

from collections.abc import Iterable, Iterator

from manifold3d import CrossSection, Manifold

from glovebox_tools.kit.travel import layout
from glovebox_tools.kit.travel.board import Board, Footprint
from glovebox_tools.kit.travel.case import back, sizes
from glovebox_tools.kit.travel.case.shapes import disc, joined, loft, merged, plate, slab, span
from glovebox_tools.kit.travel.case.sizes import BOARD_BACK, Screen
from glovebox_tools.kit.travel.layout import Point

FILLET, TAIL = 0.6, 2.2  # solder on a pad, and a pin through the board


def _around(points: Iterable[Point]) -> CrossSection:
    xs, ys = zip(*points, strict=True)
    return span(min(xs), min(ys), max(xs), max(ys))


def bare_board(board: Board) -> Manifold:
    holes = [disc(pad.at, pad.drill) for each in board.footprints.values() for pad in each.pads if pad.drill]
    return slab(CrossSection.non_zero([board.outline]) - merged(holes), -board.thickness, 0)


def fitted(board: Board, each: Footprint) -> Iterator[Manifold]:
    """A part's body, as far as the board's edge, and its joints."""

    def standing(section: CrossSection, height: float, behind: bool) -> Manifold:
        return (
            slab(section, -board.thickness - height, -board.thickness) if behind else slab(section, 0, height)
        )

    if each.part.height:
        body = _around(each.body) if each.body else merged(plate(pad.at, *pad.size) for pad in each.pads)
        yield standing(body ^ _around(board.outline), each.part.height, each.back)
        for pad in each.pads:
            joint = plate(pad.at, *pad.size)
            yield standing(joint, TAIL, not each.back) if pad.drill else standing(joint, FILLET, each.back)


def pico(board: Board) -> Manifold:
    """Standing in the board's own sockets: its headers, its board, what is on it, and its USB socket."""
    (left, top), (right, bottom) = board.pico_pad(21).at, board.pico_pad(1).at
    x, y, face = (left + right) / 2, (top + bottom) / 2, -board.thickness - sizes.PICO_STANDOFF - 1
    headers = plate((x, top), 50.8, 2.5) + plate((x, bottom), 50.8, 2.5)
    return joined(
        (
            slab(headers, face + 0.5, face + 3.5),
            slab(plate((x, y), 51, 21), face, face + 1),
            slab(plate((x - 11, y), 29, 12), face - 4.4, face + 0.5),  # as tall as an H's debug socket
            slab(plate((x + 13.5, y + 3.5), 4.2, 3.2), face - 2.5, face + 0.5),
            slab(plate((x + 23.9, y), 5.8, 8), face - 2.7, face + 0.5),
        )
    )


def screen(module: Screen) -> Manifold:
    """With its lead on its pins."""
    x, top = module.at(0)
    (width, height, thick), low = module.board, module.underside
    return joined(
        (
            slab(plate((x, top + height / 2), width, height), low, low + thick),
            slab(plate((x, top + height / 2), width - 12, height - 12), low - 2, low + 0.5),
            slab(plate((x, top + module.glass_from_top), *module.glass[:2]), low + 0.5, sizes.CEILING),
            slab(plate(layout.SCREEN_PINS, 9, 1), low + 0.5, low + thick + 2),
            slab(
                plate(layout.SCREEN_PINS, 4 * layout.PIN, layout.PIN), low - sum(sizes.LEAD_ROOM), low + 0.5
            ),
        )
    )


def holder() -> Manifold:
    top = BOARD_BACK - sizes.LINER
    return slab(plate(layout.HOLDER_AT, *layout.HOLDER[:2]), top - layout.HOLDER[2], top)


def screws() -> Manifold:
    """With the shank at its thread's root, since it cuts its own way or turns in a nut."""

    def screw(at: Point, top: float) -> Manifold:
        shank = disc(at, sizes.SCREW_PILOT - 0.1)
        return loft((disc(at, 6), top), (shank, top + 1.7)) + slab(shank, top + 1, top + sizes.SCREW_LENGTH)

    return joined(
        (*(screw(at, sizes.SCREW_SEAT) for at in layout.SCREWS), screw(back.DOOR_SCREW, sizes.BOTTOM + 0.2))
    )


def nut() -> Manifold:
    ring = back.hexagon() - disc(back.DOOR_SCREW, sizes.SCREW_PILOT)
    return slab(ring, sizes.NUT_TOP - sizes.NUT[1], sizes.NUT_TOP)


def feet() -> Manifold:
    return slab(
        merged(disc(at, sizes.FOOT[0]) for at in sizes.FEET), sizes.BOTTOM - sizes.FOOT[1], sizes.BOTTOM
    )


def slider(board: Board) -> Manifold:
    """All the room that its lever moves through."""
    x, y = board.footprints["SW13"].pad("COM").at
    return slab(span(x + 2.5, y - 2, x + 6.2, y + 2), sizes.SLIDER_Z - 1, sizes.SLIDER_Z + 1)


def contents(board: Board, module: Screen) -> dict[str, Manifold]:
    on_board = (solid for each in board.footprints.values() for solid in fitted(board, each))
    chip = pico(board)
    width, height = sizes.USB_PLUG
    plug = plate((chip.bounding_box()[3] + 12.8, sizes.PICO_Y), 25, width)
    return {
        "board": joined((bare_board(board), *on_board)),
        "pico": chip,
        "screen": screen(module),
        "holder": holder(),
        "screws": screws(),
        "nut": nut(),
        "feet": feet(),
        "slider": slider(board),
        "plug": slab(plug, sizes.USB_Z - height / 2, sizes.USB_Z + height / 2),
        "stick": slab(disc(sizes.BOOTSEL, 3), -40, BOARD_BACK - sizes.PICO_STANDOFF - 3.5),
    }
