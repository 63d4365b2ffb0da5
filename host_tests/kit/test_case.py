import shutil

import numpy as np
import pytest
from manifold3d import Manifold
from trimesh import Trimesh

from glovebox_firmware import buttons
from glovebox_tools.errors import UserError
from glovebox_tools.kit import case, dimensions, solids
from kit.shipped import HARDWARE, SOURCE

CASE = HARDWARE / "case"


def printed(name):
    return solids.load(solids.path_of(CASE, name))


def as_mesh(solid):
    mesh = solid.to_mesh()
    return Trimesh(mesh.vert_properties, mesh.tri_verts)


def test_the_shipped_case_passes_every_check():
    assert solids.faults(CASE) == []


def test_every_shipped_stl_was_made_from_this_source():
    assert set(CASE.rglob("*.stl")) == {solids.path_of(CASE, name) for name in solids.PRINTED + solids.BOUGHT}
    stale = [
        path.name for path in CASE.rglob("*.stl") if not path.read_bytes().startswith(case.stamp(SOURCE))
    ]
    assert not stale, "run: glovebox kit"


def test_the_control_panel_has_the_firmwares_buttons():
    assert tuple(name for name, _, _ in dimensions.read(SOURCE).buttons) == buttons.NAMES


def test_a_missing_triangle_is_found():
    tray = printed("tray")
    assert list(solids.print_faults(Trimesh(tray.vertices, tray.faces[1:]))) == ["is not watertight"]


def test_a_part_too_big_for_the_bed_is_found():
    assert list(solids.print_faults(printed("tray").apply_scale(1.25))) == ["does not fit a 220 mm bed"]


def test_a_part_in_mid_air_is_found():
    assert "does not lie on the bed" in solids.print_faults(printed("tray").apply_translation((0, 0, 1)))


def test_a_loose_piece_is_found():
    cube = Manifold.cube((5, 5, 5))
    assert list(solids.print_faults(as_mesh(cube + cube.translate((9, 0, 0))))) == ["is not in one piece"]


@pytest.mark.parametrize("name", ["base", "tray", "controls", "grid-strip"])
def test_a_part_printed_the_wrong_way_up_needs_support(name):
    mesh = printed(name).apply_transform(np.diag([-1, 1, -1, 1]))
    mesh.apply_translation(-mesh.bounds[0])
    assert [fault[:13] for fault in solids.print_faults(mesh)] == ["needs support"]


@pytest.mark.parametrize(("flare", "supported"), [(9, False), (11, True)])
def test_a_slope_needs_support_only_past_45_degrees(flare, supported):
    funnel = Manifold.cylinder(10, 5, 5 + flare, 64)
    assert bool(list(solids.print_faults(as_mesh(funnel)))) == supported


@pytest.mark.parametrize(
    ("route", "moved", "by", "hit"),
    [
        ("strip", "matrix-strip", (0, 4, 0), "grid-strip"),
        ("panel", "matrix-panel", (4, 0, 0), "grid-panel"),
        ("strip", "buttons", (1, 0, 0), "controls"),
        ("strip", "oled", (0, 1, 0), "controls"),
        ("strip", "stick", (1, 0, 0), "controls"),
        ("strip", "usb", (15, 0, 0), "tray"),
        ("strip", "breadboard", (1, 0, 0), "tray"),
        ("strip", "screws", (1, 0, 0), "base"),
        ("strip", "tray", (0, 0.1, 0), "base"),
    ],
)
def test_a_part_out_of_place_collides(route, moved, by, hit):
    placed = solids.assembly(CASE, route)
    pair = {hit: placed[hit], moved: placed[moved].apply_translation(by)}
    assert [fault.partition(" overlap")[0] for fault in solids.collisions(pair)] == [f"{hit} and {moved}"]


def test_a_broken_model_cannot_pass_as_free_of_collisions():
    pico = printed("pico")
    assert list(solids.collisions({"pico": Trimesh(pico.vertices, pico.faces[1:])})) == [
        "pico is not watertight"
    ]


def test_the_stick_lands_on_the_pico():
    placed = solids.assembly(CASE, "strip")
    assert list(
        solids.collisions({"pico": placed["pico"], "stick": placed["stick"].apply_translation((0, 0, -0.3))})
    )


def test_openscad_makes_the_shipped_tray_again(need, tmp_path):
    need(shutil.which("openscad"), "the openscad program")
    assert case.export(SOURCE, "tray", tmp_path / "tray.stl") == np.eye(4).tolist()
    made, shipped = solids.load(tmp_path / "tray.stl"), printed("tray")
    assert made.volume == pytest.approx(shipped.volume)
    assert made.bounds == pytest.approx(shipped.bounds)


def test_a_case_that_fails_its_checks_replaces_no_stl(need, tmp_path):
    need(shutil.which("openscad"), "the openscad program")
    source = tmp_path / "blocks.scad"
    source.write_text("cube(10);")
    with pytest.raises(UserError, match="base and tray overlap"):
        case.write_solids(source, tmp_path / "out")
    assert not (tmp_path / "out").exists()
