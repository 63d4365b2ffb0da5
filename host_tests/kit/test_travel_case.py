import io

import pytest
import trimesh

from glovebox_tools.kit import solids
from glovebox_tools.kit.travel import layout, parts
from glovebox_tools.kit.travel.case import assembly, back, contents, shapes, sizes
from kit.shipped import HARDWARE


@pytest.fixture(scope="module")
def case(board):
    return assembly.assembled(board, "large")


def touch(first, second):
    return bool(list(solids.overlaps({"first": first, "second": second})))


def test_every_part_prints_without_supports_and_nothing_collides(board):
    assert assembly.faults(board) == []


def test_the_shipped_stls_are_these_parts():
    assert {path.stem for path in (HARDWARE / "travel").glob("*.stl")} == set(assembly.printed())
    for name in assembly.printed():
        shipped = solids.load(HARDWARE / "travel" / f"{name}.stl")
        made = trimesh.load_mesh(io.BytesIO(assembly.stl(name)), file_type="stl")
        assert shipped.is_volume
        assert shipped.moment_inertia == pytest.approx(made.moment_inertia, rel=1e-5, abs=1), name


def test_it_is_at_most_35_mm_thick_over_the_keys():
    *_, low, _, _, high = shapes.joined(assembly.printed().values()).bounding_box()
    assert high - low <= 35


@pytest.mark.parametrize(
    ("moved", "by", "stopped_by"),
    [
        ("board", (0, 0, 0.1), "face-large"),
        ("board", (0, 0, -0.1), "back"),
        ("board", (0.5, 0, 0), "back"),
        ("grid", (0, 0, -0.1), "board"),
        ("grid", (0, 0, 0.1), "diffuser"),
        ("grid", (0.3, 0, 0), "face-large"),
        ("diffuser", (0, 0, 0.1), "face-large"),
        ("diffuser", (0, 0.3, 0), "face-large"),
        ("keys", (0, 0, 0.1), "face-large"),
        ("keys", (0.4, 0, 0), "face-large"),
        ("door", (0, 0, 0.3), "back"),
        ("door", (0, 0, -0.5), "back"),
        ("holder", (0, 0, -0.5), "back"),
        ("holder", (0.7, 0, 0), "back"),
        ("holder", (0, 0, 0.1), "liner"),
        ("liner", (0, 0, 0.1), "board"),
        ("liner", (0.4, 0, 0), "back"),
        ("nut", (0, 0, 0.3), "liner"),
        ("nut", (0, 0, -0.1), "back"),
        ("cradle-large", (0, 0, -0.1), "board"),
        ("cradle-large", (0.3, 0, 0), "board"),
        ("screen", (0, 0, 0.1), "face-large"),
        ("screen", (0, 0, -sizes.TAPE), "cradle-large"),
        ("plug", (0, 0.5, 0), "back"),
        ("stick", (0, 0, 0.2), "pico"),
        ("screws", (0, 0, 0.4), "back"),
    ],
)
def test_each_part_is_held(case, moved, by, stopped_by):
    assert touch(case[moved].translate(by), case[stopped_by])


def test_each_key_rests_on_its_own_switch_and_can_move(case, board):
    caps = case["keys"].trim_by_plane((0, 0, 1), sizes.KEYS_GUIDE + 0.1).decompose()
    switches = board.of(parts.BUTTON)
    assert len(caps) == len(switches) == 12
    for switch in switches:
        nub = shapes.slab(shapes.disc(switch.at, 2), 0, 1.5)
        assert (nub ^ case["keys"]).volume() == pytest.approx(0.2 * 3.14, rel=0.02)
    for cap in caps:
        assert not touch(cap.translate((0, 0, -0.5)), case["face-large"])


def test_each_led_has_a_cell_and_a_window_to_itself(case, board):
    beams = shapes.merged(shapes.plate(led.at, 7, 7) for led in board.of(parts.LED))
    light = shapes.slab(beams, 0, sizes.TOP)
    assert not touch(light, case["grid"] + case["face-large"])
    assert case["grid"].genus() == 81


def test_the_small_screen_is_held_too(board):
    small = assembly.assembled(board, "small")
    assert touch(small["screen"].translate((0, 0, -sizes.TAPE)), small["cradle-small"])
    assert touch(small["cradle-small"].translate((0.3, 0, 0)), small["board"])


def test_the_doors_screw_goes_right_through_a_nut_that_cannot_turn(case):
    x, y = back.DOOR_SCREW
    assert touch(case["nut"].translate((-x, -y, 0)).rotate((0, 0, 30)).translate((x, y, 0)), case["back"])
    hole = shapes.slab(shapes.disc(back.DOOR_SCREW, 2), sizes.NUT_TOP, sizes.NUT_TOP + 0.5)
    assert (hole - case["screws"]).volume() < 0.01


def test_nothing_flat_can_reach_the_slider_but_a_finger_can(case):
    assert (case["slider"] - case["back"].hull()).volume() < 0.01
    tip = case["slider"].bounding_box()[3]
    assert tip > layout.WIDTH + sizes.PLAY + sizes.WALL + 0.5


@pytest.mark.parametrize("size", sizes.SCREENS)
def test_the_cells_own_voltage_is_far_from_all_that_conducts(board, size):
    """That is every pad before the limiter, and the holder with its rivets."""
    case = assembly.assembled(board, size)
    before = {"CELLS", "FUSED", "GUARDED"}
    pads = [pad for each in board.footprints.values() for pad in each.pads if pad.net in before]
    live = shapes.slab(shapes.merged(shapes.plate(pad.at, *pad.size) for pad in pads), -4, contents.TAIL)
    for name in ("screen", "pico", "screws", "nut", "plug"):
        assert live.min_gap(case[name], 15) == 15, name
    for name in ("screws", "nut"):
        assert case["holder"].min_gap(case[name], 3) > 2, name
    behind_the_holder = shapes.plate(layout.HOLDER_AT, layout.HOLDER[0] + 4, layout.HOLDER[1] + 4)
    assert (behind_the_holder - case["liner"].slice(sizes.BOARD_BACK - 0.5)).area() < 0.01


def test_the_cells_pass_the_door(case):
    cells = shapes.slab(shapes.plate(layout.HOLDER_AT, 50.5, 3 * 15), -40, -5)
    assert not touch(cells, case["back"])
