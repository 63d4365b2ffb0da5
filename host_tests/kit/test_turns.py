"""The turns in cpl.csv, against the assembler's own footprints."""

import cmath
import csv
from dataclasses import replace

import pytest

from glovebox_tools.kit.travel import parts, turns
from kit.shipped import PCB

ROWS = {row["Designator"]: row for row in csv.DictReader((PCB / "cpl.csv").read_text("utf-8").splitlines())}
# As worked out apart from this code. These parts lie as they did on revision 1.
KNOWN = {"D1": 90, "D10": 270, "U1": 180, "U2": 0, "U3": 0, "U4": 0, "Q1": 0, "Q2": 270}


def test_the_known_turns():
    assert {ref: int(ROWS[ref]["Rotation"]) for ref in KNOWN} == KNOWN


@pytest.mark.parametrize("part", turns.ZEROS, ids=lambda part: part.lcsc)
def test_the_assemblers_pad_1_lands_nearer_the_boards_than_any_other_pad(board, part):
    assert board.of(part)
    for each in board.of(part):
        row = ROWS[each.ref]
        lever = complex(*turns.ZEROS[part].pad_1) * cmath.rect(1, cmath.pi * int(row["Rotation"]) / 180)
        x = float(row["Mid X"][:-2]) + (-lever.real if row["Layer"] == "Bottom" else lever.real)
        landed = complex(x, 104 - float(row["Mid Y"][:-2]) - lever.imag)
        nearest = min(each.pads, key=lambda pad: abs(complex(*pad.at) - landed))
        assert nearest.number == "1" and abs(complex(*nearest.at) - landed) < 0.3, each.ref


def test_a_chip_whose_zero_is_not_known_is_refused(board):
    with pytest.raises(ValueError, match="pad 1 of C1"):
        turns.turn(replace(board.footprints["U1"], part=replace(parts.LIMITER, lcsc="C1")))


def test_a_zero_that_is_the_mirror_image_is_refused(board, monkeypatch):
    monkeypatch.setitem(turns.ZEROS, parts.LED, turns.Zero((1.5, -2.5), "a mistake"))
    with pytest.raises(ValueError, match="no quarter turn"):
        turns.turn(board.footprints["D1"])
