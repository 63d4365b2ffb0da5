"""Has KiCad lay out, check and plot the board."""

import hashlib
import json
import math
import os
import re
import subprocess
import sysconfig
from collections.abc import Iterator
from dataclasses import asdict
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

from glovebox_tools.errors import UserError
from glovebox_tools.kit.travel import circuit, copper, layout, legend
from glovebox_tools.kit.travel.layout import Point
from glovebox_tools.kit.travel.schematic import project

SYSTEM_PYTHON = "/usr/bin/python3"
SCRIPT = Path(__file__).with_name("pcbnew_side.py")


def complaint(done: subprocess.CompletedProcess[str]) -> str:
    return (done.stderr.strip().rpartition("\n")[2] or "it crashed").rstrip(".")


def findings(report: str) -> list[str]:
    """The items of a design-rule or electrical rules report."""
    return [" ".join(found.split()) for found in re.findall(r"^\[.*(?:\n .*)*", report, re.MULTILINE)]


def _run(*args: str | Path) -> None:
    # -I keeps this folder's modules and a virtual environment's out of the way.
    command = [SYSTEM_PYTHON, "-I", SCRIPT, *args]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    if done.returncode:
        raise UserError(f"KiCad could not {args[0]} the board: {complaint(done)}.")


def run_add_on(*args: str | Path) -> subprocess.CompletedProcess[str]:
    """Run one of our installed packages under the Python that has KiCad, away from its user's settings."""
    with TemporaryDirectory() as home:
        settings = {"HOME": home, "XDG_CONFIG_HOME": home, "PYTHONPATH": sysconfig.get_path("purelib")}
        settings["INTERACTIVE_HTML_BOM_NO_DISPLAY"] = settings["INTERACTIVE_HTML_BOM_CLI_MODE"] = "1"
        return subprocess.run(
            [SYSTEM_PYTHON, *args],
            env=os.environ | settings,
            capture_output=True,
            text=True,
            errors="replace",
            check=False,
        )


def _outline() -> Iterator[list[Point]]:
    """Four arcs of three points and the lines between them, with a notch in the top one."""
    near, right, bottom = layout.CORNER, layout.WIDTH - layout.CORNER, layout.HEIGHT - layout.CORNER
    centres = ((right, bottom), (near, bottom), (near, near), (right, near))
    arcs = []
    for quarter, (x, y) in enumerate(centres):
        angles = [math.radians(90 * quarter + step) for step in (0, 45, 90)]
        arcs.append(
            [(round(x + near * math.cos(angle), 6), round(y + near * math.sin(angle), 6)) for angle in angles]
        )
    for quarter, arc in enumerate(arcs):
        yield arc
        left, right, depth = layout.NOTCH
        notch = [(left, 0.0), (left, depth), (right, depth), (right, 0.0)] if quarter == 3 else []
        yield from map(list, pairwise([arcs[quarter - 1][-1], *notch, arc[0]]))


def _corners(left: float, top: float, right: float, bottom: float) -> list[Point]:
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def design() -> dict[str, object]:
    return {
        "size": (layout.WIDTH, layout.HEIGHT),
        "outline": list(_outline()),
        "components": [
            {**asdict(each), "part": each.part.value, "footprint": each.part.footprint, "pads": each.pads}
            | {"symbol": project.path_of(each.ref), "lcsc": each.part.lcsc}
            for each in circuit.components()
        ],
        "tracks": [asdict(track) for track in copper.tracks()],
        "led_pour": copper.LED_POUR,
        "antenna": _corners(*layout.ANTENNA),
        "unfused": _corners(*layout.UNFUSED),
        "revision": str(layout.REVISION),
        "labels": [asdict(label) for label in legend.labels()],
        "back_lines": list(legend.back_lines()),
    }


def stamp() -> str:
    """Names the design in the board's title block, so that a stale board shows without running KiCad."""
    return f"Design {hashlib.sha256(json.dumps(design()).encode()).hexdigest()[:16]}"


def build(board: Path) -> None:
    """Write the board, and beside it the project file that holds its design rules."""
    with TemporaryDirectory() as scratch:
        source = Path(scratch, "design.json")
        source.write_text(json.dumps({**design(), "stamp": stamp()}), "utf-8")
        _run("build", source, board.resolve())


def violations(board: Path) -> list[str]:
    """Everything that the design-rule check reports, warnings and unconnected pads included."""
    with TemporaryDirectory() as scratch:
        report = Path(scratch, "report.txt")
        _run("check", board.resolve(), report)
        return findings(report.read_text("utf-8"))


def plots(board: Path) -> dict[str, str]:
    """The Gerber and drill files by name, less the lines that give the time."""
    with TemporaryDirectory() as scratch:
        _run("plot", board.resolve(), scratch)
        return {
            path.name: re.sub(r".*(CreationDate| date ).*\n", "", path.read_text("utf-8"))
            for path in sorted(Path(scratch).iterdir())
        }


def parts_page(board: Path) -> bytes:
    """InteractiveHtmlBom's page, which shows where each line of the parts list is."""
    with TemporaryDirectory() as scratch:
        options = ["--no-browser", "--no-compression", "--include-nets", "--highlight-pin1", "all"]
        options += ["--extra-fields", "LCSC"]
        script = "-m", "InteractiveHtmlBom.generate_interactive_bom"
        done = run_add_on(
            *script, *options, "--blacklist", "H*,FID*,TP*", "--dest-dir", scratch, board.resolve()
        )
        page = Path(scratch, "ibom.html")
        if not page.is_file():
            raise UserError(f"InteractiveHtmlBom could not read the board: {complaint(done)}.")
        return re.sub(rb'"date": "[^"]*"', b'"date": ""', page.read_bytes())
