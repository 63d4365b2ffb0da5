"""Runs OpenSCAD for the case's STLs and pictures."""

import hashlib
import json
import re
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PIL import Image, ImageChops, ImageOps
from tqdm import tqdm
from trimesh import Trimesh
from trimesh.exchange.stl import export_stl

from glovebox_tools.errors import UserError
from glovebox_tools.kit import solids

STL_HEADER = 80
COLOUR_SCHEME, BACKGROUND = "Tomorrow", "#f8f8f8"
# OpenSCAD's camera: the point looked at, three turns, and the distance.
VIEWS = {
    "assembled-strip": "90,40,20,42,0,18,780",
    "assembled-panel": "90,40,20,42,0,18,780",
    "exploded-strip": "100,30,130,66,0,32,1250",
    "inside-strip": "90,40,20,28,0,18,780",
}


def stamp(source: Path) -> bytes:
    """An STL header that names its source, so that a stale STL shows without running OpenSCAD."""
    digest = hashlib.sha256(source.read_text("utf-8").encode()).hexdigest()
    return f"Glovebox {digest}".encode().ljust(STL_HEADER)


def write_solids(source: Path, folder: Path) -> None:
    """Export and check every part. If a check fails, the folder is left as it was."""
    with TemporaryDirectory() as scratch:
        draft = Path(scratch)
        (draft / solids.PLACEMENTS).parent.mkdir()
        placements = {}
        for name in tqdm(solids.PRINTED + solids.BOUGHT, "Case", unit="part", disable=None):
            if placement := export(source, name, solids.path_of(draft, name)):
                placements[name] = placement
        (draft / solids.PLACEMENTS).write_text(json.dumps(placements) + "\n", "utf-8")
        if faults := solids.faults(draft):
            raise UserError(f"the case fails its checks, so no STL was changed: {'; '.join(faults)}.")
        folder.mkdir(parents=True, exist_ok=True)
        for made in sorted(draft.rglob("*.*")):
            target = folder / made.relative_to(draft)
            target.parent.mkdir(exist_ok=True)
            shutil.copyfile(made, target)


def export(source: Path, name: str, path: Path) -> list[list[float]] | None:
    """Write one part. For a printed one, return the matrix that moves it from the bed into the case."""
    log = _openscad(source, name, path)
    path.write_bytes(stamp(source) + export_stl(_in_order(solids.load(path)))[STL_HEADER:])
    echoed = re.search(r"ECHO: placement = (.*)", log)
    return json.loads(echoed[1]) if echoed else None


def _in_order(mesh: Trimesh) -> Trimesh:
    """The same triangles, sorted: OpenSCAD's order changes from run to run."""
    vertices, renumbered = np.unique(mesh.vertices, axis=0, return_inverse=True)
    faces = renumbered.ravel()[mesh.faces]
    faces = np.take_along_axis(faces, (faces.argmin(axis=1)[:, None] + np.arange(3)) % 3, axis=1)
    return Trimesh(vertices, np.unique(faces, axis=0), process=False)


def write_renders(source: Path, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory() as scratch:
        draft = Path(scratch, "view.png")
        for name, camera in tqdm(VIEWS.items(), "Pictures", unit="view", disable=None):
            _openscad(
                source,
                name,
                draft,
                f"--camera={camera}",
                "--imgsize=2400,2400",
                f"--colorscheme={COLOUR_SCHEME}",
            )
            with Image.open(draft) as opened:
                image = opened.convert("RGB")
            paper = Image.new("RGB", image.size, BACKGROUND)
            image = image.crop(ImageChops.difference(image, paper).getbbox())
            # Drawn at twice the size and halved, since OpenSCAD does not smooth its edges.
            image = ImageOps.expand(image, 40, BACKGROUND).reduce(2)
            image.quantize(128, Image.Quantize.FASTOCTREE).save(folder / f"case-{name}.png", optimize=True)


def _openscad(source: Path, name: str, output: Path, *options: str) -> str:
    if not shutil.which("openscad"):
        raise UserError("the case needs the openscad program: install it, or add '--only drawings'.")
    part, _, route = name.partition("-")
    choice = ["-D", f'part="{part}"', "-D", f'route="{route or "strip"}"']
    command = ["openscad", "--hardwarnings", "-o", str(output), *choice, *options, str(source.resolve())]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    if done.returncode:
        if "OpenGL" in done.stderr or "DISPLAY" in done.stderr:
            raise UserError(
                "OpenSCAD needs a display for pictures: run 'xvfb-run glovebox kit --only renders'."
            )
        complaint = re.search(r"(?:ERROR|WARNING): (.*)", done.stderr)
        raise UserError(f"OpenSCAD could not make {name}: {complaint[1] if complaint else 'it is empty'}.")
    return done.stderr
