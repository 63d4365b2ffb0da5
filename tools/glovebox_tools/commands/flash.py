"""Put the game on the attached board.

A board in BOOTSEL gets a runtime and the game. One that already runs MicroPython or CircuitPython gets
the files that have changed, and keeps its saves. It is then restarted, to see that the game runs.
"""

import argparse
from pathlib import Path

from glovebox_tools.chip.options import add_build_options, add_device_options, chosen_wiring


def configure(parser: argparse.ArgumentParser) -> None:
    add_device_options(parser)
    add_build_options(parser)
    parser.add_argument(
        "--reinstall",
        action="store_true",
        help="replace the runtime and every file, keeping saves and wiring",
    )
    parser.add_argument("--backup", type=Path, metavar="FILE", help="also copy the board's saves to a file")
    parser.add_argument("--restore", type=Path, metavar="FILE", help="put that file's saves on the board")
    parser.add_argument("-y", "--yes", action="store_true", help="accept warnings without being asked")


def run(args: argparse.Namespace) -> None:
    from glovebox_tools.chip.flasher import Flasher

    wiring = chosen_wiring(args)
    flasher = Flasher(
        args.runtime,
        args.board,
        args.firmware,
        args.lib,
        args.yes,
        wiring,
        args.backup,
        args.restore,
        args.language,
    )
    flasher.flash(args.device, args.port, args.reinstall)
