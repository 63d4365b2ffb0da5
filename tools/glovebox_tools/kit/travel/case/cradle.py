"""The frame that stands on the board and holds the screen up against the face, by its four corners."""

from manifold3d import Manifold

from glovebox_tools.kit.travel import layout
from glovebox_tools.kit.travel.case import sizes
from glovebox_tools.kit.travel.case.shapes import disc, joined, merged, slab, span

BAR, PEG = 4.0, 1.9
CLEAR = 2.3  # of the board's tallest part and longest pin


def cradle(size: str) -> Manifold:
    """It is open at the top, where the screen's pins are. Its lower feet have pegs."""
    pegs = layout.PEGS[size]
    (left, bottom), (right, _) = pegs
    top = 4.5
    feet = merged(disc((x, y), BAR) for x in (left, right) for y in (top, bottom))
    half = BAR / 2
    bars = feet + span(left, bottom - half, right, bottom + half)
    bars += merged(span(x - half, top, x + half, bottom) for x in (left, right))
    height = sizes.SCREENS[size].underside - sizes.TAPE + 0.2  # the tape is squeezed a little
    return joined(
        (
            slab(bars, CLEAR, height),
            slab(feet, 0, height),
            *(slab(disc(at, PEG), sizes.BOARD_BACK, height) for at in pegs),
        )
    )
