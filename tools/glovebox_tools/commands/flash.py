"""Put the game on the attached board.

A board in BOOTSEL gets a runtime and the game. One that already runs MicroPython or CircuitPython gets
the files that have changed, and keeps its saves.
"""

import argparse

from glovebox_tools.chip.options import add_build_options


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--device", metavar="PORT_OR_DRIVE", help="the board, instead of searching for it")
    add_build_options(parser, board_required=False)
    parser.add_argument("-y", "--yes", action="store_true", help="accept warnings without being asked")


def run(args: argparse.Namespace) -> None:
    from glovebox_tools.chip.flasher import Flasher

    Flasher(args.runtime, args.board, args.firmware, args.lib, args.yes).flash(args.device)
