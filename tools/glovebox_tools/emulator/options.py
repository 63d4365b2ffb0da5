"""The flags of every command that runs the emulator."""

import argparse
import os
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from glovebox_tools.chip.boards import TITLES
from glovebox_tools.errors import UserError

if TYPE_CHECKING:
    from glovebox_tools.emulator.images import Build


def add(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--runtime", choices=TITLES, help="run on this runtime only")
    parser.add_argument(
        "--images",
        type=Path,
        default=os.environ.get("GLOVEBOX_IMAGES") or None,
        metavar="DIR",
        help="the folder of runtimes (default: $GLOVEBOX_IMAGES)",
    )


def require_emulator() -> None:
    for package in ("rp2040py", "numba"):
        if not find_spec(package):
            raise UserError(f"the emulator needs {package}: install Glovebox with its emulator extra.")


def builds(args: argparse.Namespace) -> list["Build"]:
    require_emulator()
    from glovebox_tools.emulator.images import build

    if not args.images:
        raise UserError(
            "the emulator needs each runtime's UF2 for the Pico, and ssd1306.py: "
            "put them in a folder, and name it with --images or $GLOVEBOX_IMAGES."
        )
    return [build(runtime, args.images) for runtime in TITLES if args.runtime in (None, runtime)]
