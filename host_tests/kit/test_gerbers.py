"""Reads the files that the board maker gets with gerbonara, which shares no code with KiCad."""

import csv
import warnings
import zipfile
from collections import defaultdict

import numpy as np
import pytest
from gerbonara import LayerStack
from gerbonara.graphic_objects import Flash, Line, Region
from manifold3d import CrossSection

from glovebox_tools.kit.travel import kicad, layout, parts
from glovebox_tools.kit.travel.case.shapes import merged, plate, span
from kit.shipped import BOARD, PCB

ZIP = PCB / "gerbers.zip"


@pytest.fixture(scope="module")
def stack():
    with warnings.catch_warnings(action="ignore", category=SyntaxWarning):  # of KiCad's harmless G90
        return LayerStack.open(ZIP)


def spot(x, y):
    """A Gerber's point in the layout's coordinates."""
    return round(x, 2), round(layout.HEIGHT - y, 2)


def same_places(first, second):
    first, second = (np.array([complex(*at) for at in places]) for places in (first, second))
    apart = abs(first[:, None] - second)
    return len(first) == len(second) and max(apart.min(0).max(), apart.min(1).max()) < 0.011


def flashes(layer):
    return [spot(item.x, item.y) for item in layer.objects if isinstance(item, Flash)]


def rows(name):
    return list(csv.DictReader((PCB / name).read_text("utf-8").splitlines()))


def shape(item):
    assert item.polarity_dark
    if isinstance(item, Region):
        return CrossSection.non_zero([[(x, layout.HEIGHT - y) for x, y in item.outline]])
    pen = CrossSection.circle(0.5, 12)
    if isinstance(item, Line):
        pen = pen.scale((item.aperture.diameter,) * 2)
        return CrossSection.batch_hull([pen.translate(spot(*end)) for end in (item.p1, item.p2)])
    (left, low), (right, high) = item.bounding_box()
    return pen.scale((right - left, high - low)).translate(spot(item.x, item.y))


@pytest.fixture(scope="module")
def copper(stack):
    return {side: merged(map(shape, stack[side, "copper"].objects)) for side in ("top", "bottom")}


def test_the_zip_is_what_kicad_plots_from_the_board(with_kicad):
    with zipfile.ZipFile(ZIP) as opened:
        assert {name: opened.read(name).decode() for name in opened.namelist()} == kicad.plots(BOARD)


def test_it_is_two_layers_within_the_size(stack):
    assert len(stack.copper_layers) == 2
    (left, bottom), (right, top) = stack.outline.bounding_box()
    assert (left, bottom, right, top) == pytest.approx((0, 0, layout.WIDTH, layout.HEIGHT), abs=0.11)
    assert right <= 200 and top <= 115


def test_the_copper_joins_what_the_nets_join_and_nothing_else(stack, copper, board):
    pieces = [(side, piece) for side, sheet in copper.items() for piece in sheet.decompose()]
    edges = {
        side: np.vstack(
            [
                np.column_stack([ring, np.roll(ring, 1, 0), np.full(len(ring), number)])
                for number, (its_side, piece) in enumerate(pieces)
                if its_side == side
                for ring in piece.to_polygons()
            ]
        )
        for side in copper
    }

    def piece_at(at, side):
        """The one whose edge a ray from the point crosses an odd number of times."""
        (x, y), sheet = at, edges[side]
        x1, y1, x2, y2, numbers = sheet[(sheet[:, 1] > y) != (sheet[:, 3] > y)].T
        crossed = numbers[x1 + (y - y1) / (y2 - y1) * (x2 - x1) > x].astype(int)
        (number,) = np.flatnonzero(np.bincount(crossed) % 2)
        return number

    group = list(range(len(pieces)))
    for at in flashes(stack.drill_pth):
        front, back = (group[piece_at(at, side)] for side in copper)
        group = [front if each == back else each for each in group]
    joined, wanted = defaultdict(set), defaultdict(set)
    for ref, each in board.footprints.items():
        for pad in each.pads:
            if pad.number:
                joined[group[piece_at(pad.at, "top")]].add((ref, pad.at))
                wanted[pad.net or (ref, pad.at)].add((ref, pad.at))
    assert sorted(map(sorted, joined.values())) == sorted(map(sorted, wanted.values()))


def test_no_copper_lies_under_the_antenna(copper, board):
    (x, top), (_, bottom) = board.pico_pad(21).at, board.pico_pad(20).at
    under = span(x - 1.3, (top + bottom) / 2 - 6.95, x + 7.6, (top + bottom) / 2 + 6.95)
    assert [(sheet ^ under).area() for sheet in copper.values()] == [0, 0]


def test_holes_mask_and_paste_match_the_pads(stack, board):
    pads = [pad for each in board.footprints.values() for pad in each.pads]
    drilled = [hole for layer in stack.drill_layers for hole in layer.objects if hole.aperture.diameter > 0.3]
    assert same_places([spot(hole.x, hole.y) for hole in drilled], [pad.at for pad in pads if pad.drill])
    assert sorted(hole.aperture.diameter for hole in drilled) == sorted(
        pad.drill for pad in pads if pad.drill
    )
    assert same_places(flashes(stack["top", "mask"]), [pad.at for pad in pads])
    assert same_places(flashes(stack["bottom", "mask"]), [pad.at for pad in pads if pad.drill])
    assert same_places(
        flashes(stack["top", "paste"]), [pad.at for pad in pads if pad.number and not pad.drill]
    )


def test_no_other_copper_is_within_2_mm_of_the_cells_before_their_fuse(copper, board):
    (leads,), (fuse,) = board.of(parts.LEADS), board.of(parts.FUSE)
    assert [ref for ref, each in board.footprints.items() for pad in each.pads if pad.net == "CELLS"] == [
        "F1",
        "J3",
    ]
    (left, y), (right, _) = leads.pad("+").at, fuse.pad("1").at
    near = span(left - 0.6, y - 0.875, right + 0.625, y + 0.875).offset(2)
    # The socket's and the fuse's other pads are where those parts need them.
    own = merged(
        plate(pad.at, pad.size[0] + 0.6, pad.size[1] + 0.1) for pad in (leads.pad("-"), fuse.pad("2"))
    )
    for sheet in copper.values():
        assert len(((sheet ^ near) - own).decompose()) == 1


@pytest.mark.parametrize(("suffix", "sides"), [("", {"Top", "Bottom"}), ("-front", {"Top"})])
def test_the_factory_fits_every_part_of_its_sides_where_the_pads_are(stack, board, suffix, sides):
    placed = {row["Designator"]: row for row in rows(f"cpl{suffix}.csv")}
    listed = [ref for row in rows(f"bom{suffix}.csv") for ref in row["Designator"].split(",")]
    side = {
        ref: "Bottom" if each.back else "Top" for ref, each in board.footprints.items() if each.part.height
    }
    assert sorted(placed) == sorted(listed) == sorted(ref for ref in side if side[ref] in sides)
    places = {"Top": np.array(flashes(stack["top", "paste"])), "Bottom": np.array(flashes(stack.drill_pth))}
    for ref, row in placed.items():
        centre, theirs = spot(float(row["Mid X"][:-2]), float(row["Mid Y"][:-2])), places[row["Layer"]]
        mine = np.array([theirs[abs(theirs - pad.at).sum(1).argmin()] for pad in board.footprints[ref].pads])
        assert tuple((mine.min(0) + mine.max(0)) / 2) == pytest.approx(centre, abs=0.02)
        assert row["Layer"] == side[ref]
