"""Make one UF2 file that holds the runtime and the game, for a first install."""

import argparse
from pathlib import Path

from glovebox_tools.chip.boards import TITLES
from glovebox_tools.chip.options import add_build_options, chosen_wiring
from glovebox_tools.errors import UserError
from glovebox_tools.files import UF2, check_output, write_output
from glovebox_tools.languages import ENGLISH


def configure(parser: argparse.ArgumentParser) -> None:
    add_build_options(parser)
    parser.add_argument(
        "-o", "--output", type=Path, required=True, metavar="OUT.uf2", help="the file to write"
    )


def run(args: argparse.Namespace) -> None:
    from glovebox_tools.chip import image
    from glovebox_tools.chip.uf2 import Firmware

    if args.firmware and args.output.exists() and args.output.samefile(args.firmware):
        raise UserError(f"{args.output} is the runtime itself: give -o another name.")
    check_output(args.output, UF2)
    wiring = chosen_wiring(args)
    given = Firmware.read(args.firmware).identity.runtime if args.firmware else None
    runtime = args.runtime or given or (wiring.runtime if wiring else "micropython")
    base = image.runtime_for(runtime, args.board, args.firmware, wiring)
    write_output(args.output, image.image_on(base, runtime, args.lib, wiring, args.language or ENGLISH), UF2)
    print(f"Wrote {args.output}: Glovebox on {TITLES[runtime]} for a {image.title_of(base, wiring)}.")
    if caveat := image.caveat(base, wiring):
        print(caveat)
    print("Hold BOOTSEL while you plug the board in, then copy this file to the drive that appears.")
    print("That erases the board's files. To update a board and keep its saves, use 'glovebox flash'.")
