"""The shipped PDFs, measured from their own drawing commands."""

import numpy as np
import pytest
from pypdf import PdfReader

from kit.shipped import HARDWARE

MM = 25.4 / 72
PAPER = {"a4": (210, 297), "letter": (215.9, 279.4)}


def shapes(page):
    """Each straight line and rectangle, as its left, bottom, width and height in millimetres on the page."""
    found, pen = [], []

    def visit(operator, operands, matrix, _):
        def on_page(x, y):
            return (np.array([float(x), float(y), 1]) @ np.reshape(matrix, (3, 2))) * MM

        if operator == b"re":
            x, y, width, height = operands
            pen[:] = on_page(x, y), on_page(x + width, y + height)
        elif operator in (b"m", b"l"):
            pen[:] = pen[-1:] * (operator == b"l") + [on_page(*operands)]
        if operator in (b"re", b"l"):
            found.append((*np.minimum(*pen), *abs(pen[1] - pen[0])))

    page.extract_text(visitor_operand_before=visit)
    return np.array(found)


def sized(found, width, height):
    return found[np.all(np.isclose(found[:, 2:], (width, height), atol=0.02), axis=1)]


def pages(name, size):
    return PdfReader(HARDWARE / "paper" / f"{name}-{size}.pdf").pages


@pytest.mark.parametrize("size", PAPER)
@pytest.mark.parametrize("name", ["matrix-overlay", "strip-template", "button-labels", "easypass", "gearit"])
def test_every_page_has_its_size_a_true_ruler_and_printable_margins(name, size):
    for page in pages(name, size):
        paper = np.array(page.mediabox[2:], float) * MM
        assert sorted(paper) == pytest.approx(PAPER[size], abs=0.01)
        found = shapes(page)
        assert len(sized(found, 100, 0)) == 1
        assert found[:, :2].min() >= 9
        assert (paper - found[:, :2] - found[:, 2:]).min() >= 9


@pytest.mark.parametrize("size", PAPER)
def test_the_strip_template_has_81_leds_at_60_to_the_metre(size):
    leds = sized(shapes(pages("strip-template", size)[0]), 5, 5)
    assert len(leds) == 81
    for axis in (0, 1):
        assert np.diff(np.unique(leds[:, axis].round(2))) == pytest.approx([1000 / 60] * 8, abs=0.02)


@pytest.mark.parametrize("size", PAPER)
@pytest.mark.parametrize(("page", "pitch"), [(0, 1000 / 60), (2, 10)])
def test_the_overlays_match_their_matrices(size, page, pitch):
    lines = sized(shapes(pages("matrix-overlay", size)[page]), 0, 9 * pitch)
    assert np.diff(lines[:, 0]) == pytest.approx([pitch] * 9, abs=0.02)


def test_the_easypass_set_is_complete():
    board, pieces = pages("easypass", "a4")
    assert len(sized(shapes(board), 17, 17)) == 81
    assert len(sized(shapes(pieces), 15.5, 15.5)) == 25
    assert len(sized(shapes(pieces), 17, 17)) == 8
    assert pieces.extract_text().split().count("R") == 5


def test_the_gearit_sheet_has_two_dashboards_and_their_markers():
    (page,) = pages("gearit", "a4")
    assert len(sized(shapes(page), 17, 17)) == 2 * (7 + 10)
    assert len(sized(shapes(page), 13, 13)) == 6
