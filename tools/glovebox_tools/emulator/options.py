"""The flags of every command that runs the emulator."""

import argparse
import os
import re
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from glovebox_tools.chip.boards import TITLES, Version
from glovebox_tools.chip.options import add_language_option, add_pins_option, chosen_wiring
from glovebox_tools.emulator.boards import PICOS, XIAO
from glovebox_tools.errors import UserError

if TYPE_CHECKING:
    from glovebox_tools.emulator.images import Build


def add(parser: argparse.ArgumentParser, boards: tuple[str, ...] = PICOS) -> None:
    parser.add_argument("--runtime", choices=TITLES, help="run on this runtime only")
    parser.add_argument("--board", choices=boards, help="default: pico")
    parser.add_argument(
        "--runtime-version", type=_version, metavar="X.Y", help="default: the one that flash installs"
    )
    parser.add_argument(
        "--all", action="store_true", help="run on each of the folder's images for a Pico or Pico W"
    )
    parser.add_argument(
        "--images",
        type=Path,
        default=os.environ.get("GLOVEBOX_IMAGES") or None,
        metavar="DIR",
        help="the folder of runtimes (default: $GLOVEBOX_IMAGES)",
    )
    add_pins_option(parser)
    add_language_option(parser)
    parser.set_defaults(runs_app=True)


def _version(text: str) -> Version:
    if not (found := re.fullmatch(r"v?(\d+)\.(\d+)(\.\d+)?", text)):
        raise argparse.ArgumentTypeError(f"{text!r} is not a version such as 1.24")
    return int(found[1]), int(found[2])


def require_emulator() -> None:
    for package in ("rp2040py", "numba"):
        if not find_spec(package):
            raise UserError(
                f"the emulator needs {package}: install Glovebox with its emulator extra, on any "
                f"computer but an Intel Mac."
            )


def builds(args: argparse.Namespace) -> list["Build"]:
    require_emulator()
    from glovebox_tools.emulator.images import build, on_offer

    if not args.images:
        raise UserError(
            "the emulator needs each runtime's UF2 for the Pico, and ssd1306.py: "
            "put them in a folder, and name it with --images or $GLOVEBOX_IMAGES."
        )
    wiring = chosen_wiring(args)
    if args.all:
        asked = (args.runtime, args.board, args.runtime_version)
        wanted = [
            image
            for image in on_offer(args.images)
            if all(ask in (None, has) for ask, has in zip(asked, image, strict=True))
        ]
        if not wanted:
            raise UserError(f"{args.images} has no such image for a Pico or Pico W.")
    else:
        runtimes = [args.runtime] if args.runtime else list(TITLES)
        if args.board == XIAO and not args.runtime:
            runtimes = ["micropython"]
        elif args.runtime_version and not args.runtime:
            runtimes = ["micropython" if args.runtime_version[0] == 1 else "circuitpython"]
        wanted = [(runtime, args.board or "pico", args.runtime_version) for runtime in runtimes]
    if wiring:
        wanted = [image for image in wanted if wiring.runs_on(image[0])] or wanted
    return [build(runtime, args.images, board, version, wiring) for runtime, board, version in wanted]
