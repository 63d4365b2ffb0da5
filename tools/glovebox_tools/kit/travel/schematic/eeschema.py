"""Has KiCad's schematic editor check, list and print a schematic.

KiCad 6 has no command line for these, so KiAuto works its menus on a hidden display.
"""

import re
import shutil
import sysconfig
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import sexpdata

from glovebox_tools.errors import UserError
from glovebox_tools.kit.travel import kicad
from glovebox_tools.kit.travel.board import Node
from glovebox_tools.kit.travel.schematic.project import MAIN

KIAUTO = Path(sysconfig.get_path("scripts"), "eeschema_do")
PROGRAMS = ("eeschema", "Xvfb", "xdotool", "xclip")


@contextmanager
def _made(folder: Path, suffix: str, *verb: str) -> Iterator[Path]:
    """The file that KiAuto writes. It works on a copy, as the editor rewrites the project's settings."""
    with TemporaryDirectory() as scratch:
        copy = Path(shutil.copytree(folder, Path(scratch, "project")))
        done = kicad.run_add_on(KIAUTO, "--time_out_scale", "4", *verb, copy / f"{MAIN}.kicad_sch", scratch)
        made = Path(scratch, f"{MAIN}.{suffix}")
        if not made.is_file():
            raise UserError(f"KiCad could not make the schematic's {suffix} file: {kicad.complaint(done)}.")
        yield made


def violations(folder: Path) -> list[str]:
    """Everything that the electrical rules check reports, warnings included."""
    with _made(folder, "erc", "run_erc") as report:
        return kicad.findings(report.read_text("utf-8"))


def netlist(folder: Path) -> Node:
    with _made(folder, "net", "netlist") as listed:
        return list(sexpdata.loads(listed.read_text("utf-8")))


def picture(folder: Path) -> bytes:
    """The main sheet as SVG, less the line that gives the time."""
    with _made(folder, "svg", "export", "-f", "svg") as drawn:
        return re.sub(
            rb"<title>.*</title>", b"<title>The travel board's schematic</title>", drawn.read_bytes()
        )
