"""Press buttons at random, with bounce, power cuts and OLED faults, and check that nothing breaks."""

import argparse
import shutil
import tempfile
from pathlib import Path

from glovebox_tools.emulator import options
from glovebox_tools.errors import UserError


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--presses", type=int, metavar="N", help="default: 1,000,000, or 300 if emulated")
    parser.add_argument("--seed", type=int, default=1, metavar="N")
    parser.add_argument(
        "--emulated", action="store_true", help="on the emulated Pico, not desktop MicroPython"
    )
    options.add(parser)


def run(args: argparse.Namespace) -> None:
    if args.presses is not None and args.presses < 1:
        raise UserError("--presses must be 1 or more.")
    if args.emulated:
        _emulated(args)
        return
    if args.language:
        raise UserError("--language needs --emulated.")
    from glovebox_tools.lab.endurance import desktop

    micropython = shutil.which("micropython")
    if not micropython:
        raise UserError("mash needs the micropython program on PATH; conda-forge has it.")
    with tempfile.TemporaryDirectory() as folder:
        desktop.prepare(Path(folder))
        for name, value in desktop.mash(
            micropython, Path(folder), args.presses or 1_000_000, args.seed
        ).items():
            print(f"{name}: {', '.join(value) if isinstance(value, list) else value}")


def _emulated(args: argparse.Namespace) -> None:
    builds = options.builds(args)
    from glovebox_tools.emulator.chip import ChipError
    from glovebox_tools.lab.endurance.emulated import EmulatedMasher

    for build in builds:
        masher = EmulatedMasher(build, args.seed)
        try:
            masher.run(args.presses or 300)
        except ChipError as error:
            raise UserError(
                f"{build.label} failed after {masher.counts['presses']} presses. {error}"
            ) from error
        print(
            f"{build.label}, emulated:",
            ", ".join(f"{count} {name}" for name, count in masher.counts.items()),
        )
