"""Pictures of the case, ray-traced by Mitsuba from the parts that are printed, with a real game showing."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import mitsuba as mi
import numpy as np
from manifold3d import Manifold
from numpy.typing import NDArray
from PIL import Image

from glovebox_tools.kit.travel import battery, layout, parts
from glovebox_tools.kit.travel.board import Board
from glovebox_tools.kit.travel.case import assembly, contents, face, keys, shapes, sizes
from glovebox_tools.kit.travel.layout import Point

Colour = tuple[float, float, float]
CHARCOAL, AMBER, IVORY = (0.022, 0.024, 0.028), (0.85, 0.27, 0.02), (0.8, 0.77, 0.68)
BLACK, WHITE, GREEN, STEEL = (0.006, 0.006, 0.007), (0.8, 0.8, 0.8), (0.01, 0.13, 0.05), (0.4, 0.4, 0.42)
MILKY = (0.16, 0.16, 0.16)  # thin white plastic with a dark cell behind it
SCREEN = sizes.SCREENS["large"]
GAME, SEED = "easypass", 1


@dataclass(frozen=True)
class View:
    camera: tuple[float, float, float]  # from the point looked at
    height: float  # of that point
    size: tuple[int, int]
    angle: float
    lifts: dict[str, float] = field(default_factory=dict)
    lit: bool = False
    upside_down: bool = False


VIEWS = {
    "travel": View((60, -310, 420), -6, (1400, 880), 26, lit=True),
    "exploded": View(
        (190, -560, 330),
        72,
        (900, 960),
        24.5,
        {"face": 190, "diffuser": 150, "grid": 115, "keys": 120, "screen": 128, "board": 70, "holder": 22}
        | {"cradle": 95, "liner": 40},
    ),
    "underside": View((-260, -300, 380), -6, (1100, 720), 30, upside_down=True),
}


def _solids(board: Board) -> Iterator[tuple[str, Manifold, Colour]]:
    """Each with the name of what it moves with. The engraving is filled with paint."""
    printed = assembly.printed()
    yield "face", printed["face-large"], CHARCOAL
    yield "face", face.lettering(SCREEN).trim_by_plane((0, 0, -1), 0.05 - sizes.TOP), WHITE
    yield "keys", keys.lettering().translate((0, 0, -0.05)), CHARCOAL
    for name, colour in (
        ("keys", IVORY),
        ("diffuser", MILKY),
        ("grid", BLACK),
        ("back", AMBER),
        ("door", CHARCOAL),
        ("liner", IVORY),
    ):
        yield name, printed[name], colour
    yield "back", contents.screws().trim_by_plane((0, 0, -1), 2), STEEL
    yield "screen", contents.screen(SCREEN), BLACK
    yield "cradle", printed["cradle-large"], AMBER
    yield "back", contents.feet(), BLACK
    yield "holder", contents.holder(), BLACK
    yield "board", contents.bare_board(board), GREEN
    yield "board", contents.pico(board), GREEN
    yield "board", contents.slider(board), BLACK
    for each in board.footprints.values():
        for number, solid in enumerate(contents.fitted(board, each)):
            yield "board", solid, STEEL if number else WHITE if each.part is parts.LED else CHARCOAL


def _plastic(colour: Colour) -> dict[str, Any]:
    rgb = {"type": "rgb", "value": colour}
    return {"type": "principled", "base_color": rgb, "roughness": 0.5, "specular": 0.25}


def _shape(solid: Manifold, colour: Colour) -> Any:
    mesh, properties = shapes.mesh(solid), mi.Properties()
    properties["bsdf"], properties["face_normals"] = mi.load_dict(_plastic(colour)), True
    shape = mi.Mesh("part", len(mesh.vertices), len(mesh.faces), props=properties)
    buffers = mi.traverse(shape)
    buffers["vertex_positions"] = mesh.vertices.astype(np.float32).ravel()
    buffers["faces"] = mesh.faces.astype(np.uint32).ravel()
    buffers.update()
    return shape


def _display(pixels: NDArray[Any], at: Point, size: Point, height: float, colour: Colour) -> dict[str, Any]:
    picture = mi.Bitmap(np.ascontiguousarray(pixels[::-1], np.float32))
    return {
        "type": "rectangle",
        "to_world": mi.ScalarTransform4f()
        .translate([at[0], -at[1], height])
        .scale([size[0] / 2, size[1] / 2, 1]),
        "bsdf": _plastic(colour),
        "emitter": {
            "type": "area",
            "sampling_weight": 0.01,
            "radiance": {"type": "bitmap", "bitmap": picture, "filter_type": "nearest", "raw": True},
        },
    }


def _displays() -> dict[str, Any]:
    turns = list(battery.turns(GAME, SEED))
    frames = turns[len(turns) // 2]
    bits = np.unpackbits(np.frombuffer(frames.oled, np.uint8).reshape(8, 1, 128), axis=1, bitorder="little")
    oled = bits.reshape(64, 128, 1) * np.array([0.8, 0.95, 1.15])
    leds = np.array(frames.leds).reshape(9, 9, 3) / 45
    side = 9 * layout.PITCH
    return {
        "matrix": _display(leds, layout.cell(4, 4), (side, side), sizes.CEILING + 0.02, MILKY),
        "oled": _display(
            oled, SCREEN.at(SCREEN.picture_from_top), SCREEN.picture, sizes.CEILING + 0.02, BLACK
        ),
    }


def picture(board: Board, view: View, samples: int = 49) -> Image.Image:
    mi.set_variant("scalar_rgb")
    by_colour: dict[Colour, list[Manifold]] = {}
    for name, solid, colour in _solids(board):
        placed = solid.translate((0, 0, view.lifts.get(name, 0)))
        if view.upside_down:
            placed = placed.rotate((0, 180, 0)).translate((layout.WIDTH, 0, sizes.BOTTOM + sizes.KEYS_TOP))
        by_colour.setdefault(colour, []).append(placed)
    place = mi.ScalarTransform4f
    target = np.array([layout.WIDTH / 2, -layout.HEIGHT / 2, view.height])
    scene = {
        "type": "scene",
        "integrator": {"type": "path", "max_depth": 4},
        "camera": {
            "type": "perspective",
            "fov": view.angle,
            "to_world": place().look_at(list(target + view.camera), list(target), [0, 0, 1]),
            "film": {
                "type": "hdrfilm",
                "width": view.size[0],
                "height": view.size[1],
                "rfilter": {"type": "tent"},
            },
            "sampler": {"type": "multijitter", "sample_count": samples},
        },
        "sky": {"type": "constant", "radiance": 0.55},
        "window": {
            "type": "rectangle",
            "to_world": place().look_at([-520, -260, 700], list(target), [0, 0, 1]).scale(230),
            "emitter": {"type": "area", "radiance": 9.0},
        },
        "table": {
            "type": "rectangle",
            "to_world": place().translate([0, 0, sizes.BOTTOM - sizes.FOOT[1] - 0.01]).scale(3000),
            "bsdf": {"type": "diffuse", "reflectance": {"type": "rgb", "value": (0.78, 0.76, 0.72)}},
        },
        **{
            f"part{count}": _shape(shapes.joined(group), colour)
            for count, (colour, group) in enumerate(by_colour.items())
        },
        **(_displays() if view.lit else {}),
    }
    light = np.array(mi.render(mi.load_dict(scene))).clip(0, 1)
    return Image.fromarray((light ** (1 / 2.2) * 255).round().astype(np.uint8))
