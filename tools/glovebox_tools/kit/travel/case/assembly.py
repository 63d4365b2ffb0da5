"""The case's printed parts: where they stand, how they lie on the bed, and whether it all fits."""

import io
from functools import cache

import numpy as np
import trimesh
from manifold3d import Manifold

from glovebox_tools.kit import solids
from glovebox_tools.kit.travel.board import Board
from glovebox_tools.kit.travel.case import back, contents, cradle, face, keys, shapes
from glovebox_tools.kit.travel.case.sizes import SCREENS


@cache
def printed() -> dict[str, Manifold]:
    """Each as it stands in the finished case."""
    return {
        **{f"face-{size}": face.face(screen) for size, screen in SCREENS.items()},
        **{f"cradle-{size}": cradle.cradle(size) for size in SCREENS},
        "diffuser": face.diffuser(),
        "grid": face.grid(),
        "keys": keys.keys(),
        "back": back.back(),
        "door": back.door(),
        "liner": back.liner(),
    }


def stl(name: str) -> bytes:
    """As it lies on the bed."""
    mesh = shapes.mesh(printed()[name])
    if name.startswith(("face", "cradle", "liner")):
        mesh.apply_transform(np.diag([-1, 1, -1, 1]))
    return trimesh.exchange.stl.export_stl(mesh.apply_translation(-mesh.bounds[0]))


def assembled(board: Board, size: str) -> dict[str, Manifold]:
    parts = {name: solid for name, solid in printed().items() if name.partition("-")[2] in ("", size)}
    return parts | contents.contents(board, SCREENS[size])


def faults(board: Board) -> list[str]:
    found = [
        f"{name} {fault}"
        for name in printed()
        for fault in solids.print_faults(trimesh.load_mesh(io.BytesIO(stl(name)), file_type="stl"))
    ]
    for size in SCREENS:
        found += solids.overlaps(assembled(board, size))
    return list(dict.fromkeys(found))
