"""The shipped schematic, as KiCad's own editor reads it."""

import shutil
from collections import defaultdict

import pytest
import sexpdata

from glovebox_tools.kit.travel import kicad, steps
from glovebox_tools.kit.travel.board import child, children
from glovebox_tools.kit.travel.schematic import eeschema, project
from kit.shipped import BOARD, HARDWARE, PCB


@pytest.fixture(scope="module", autouse=True)
def with_the_editor(need):
    lack = steps.lacking("schematic", HARDWARE)
    need(not lack, lack)


def nets(listed):
    """Each net's pins by its name, less its sheet's. A pin that is left free is no net."""
    found = {}
    for net in children(child(listed, "nets"), "net"):
        if not child(net, "name")[0].startswith("unconnected-"):
            pins = {(child(pin, "ref")[0], child(pin, "pin")[0]) for pin in children(net, "node")}
            assert found.setdefault(child(net, "name")[0].rpartition("/")[2], pins) is pins
    return found


def boards_nets(board):
    found = defaultdict(set)
    for ref, each in board.footprints.items():
        for pad in each.pads:
            found[pad.net].add((ref, pad.number))
    return {net: pads for net, pads in found.items() if net}


def test_it_has_the_boards_nets_and_parts(board):
    listed = eeschema.netlist(PCB)
    assert nets(listed) == boards_nets(board)
    laid_out = sexpdata.loads(BOARD.read_text("utf-8").partition("\n  (zone ")[0] + ")")
    assert {
        (child(part, "ref")[0], child(part, "value")[0], child(part, "footprint")[0])
        + (child(child(part, "sheetpath"), "tstamps")[0] + child(part, "tstamps")[0],)
        for part in children(child(listed, "components"), "comp")
    } == {
        (*(text[1] for text in children(part, "fp_text")[:2]), part[0], child(part, "path")[0])
        for part in children(laid_out, "footprint")
    }


def test_it_breaks_no_electrical_rule():
    assert eeschema.violations(PCB) == []


def test_both_checks_see_a_missing_wire(board, tmp_path):
    copy = shutil.copytree(PCB, tmp_path / "pcb")
    sheet = copy / "glovebox.kicad_sch"
    head, _, rest = sheet.read_text("utf-8").partition("  (wire ")
    sheet.write_text(head + rest.partition("\n")[2], "utf-8")
    assert any(found.startswith("[pin_not_connected]") for found in eeschema.violations(copy))
    assert nets(eeschema.netlist(copy)) != boards_nets(board)


def test_the_shipped_files_were_made_from_this_design():
    stale = [name for name, made in project.files(kicad.stamp()).items() if made != (PCB / name).read_bytes()]
    assert stale == [], "run: glovebox kit --only schematic"
    assert kicad.stamp() in (PCB / "schematic.svg").read_text("utf-8")
