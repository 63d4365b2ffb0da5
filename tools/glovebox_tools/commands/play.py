"""Play in a browser tab, or run a button script."""

import argparse
import contextlib
from io import BytesIO
from pathlib import Path

from glovebox_tools.chip.options import add_language_option
from glovebox_tools.errors import UserError
from glovebox_tools.files import GIF, PNG, check_output, read_text, write_output


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, metavar="N", help="listen here (default: 8642, or any free port)")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    parser.add_argument(
        "--data",
        type=Path,
        metavar="DIR",
        help="keep saves here (default: your data folder; with --script, nowhere)",
    )
    parser.add_argument("--script", type=Path, metavar="FILE", help="run this script, with no browser")
    parser.add_argument(
        "--script-version",
        type=int,
        metavar="N",
        help="read a script that has no version line as version N (default: 2)",
    )
    parser.add_argument("--screenshot", type=Path, metavar="PNG", help="save both displays after the script")
    parser.add_argument("--animation", type=Path, metavar="GIF", help="save both displays all through it")
    parser.add_argument(
        "--seed", type=int, metavar="N", help="fix tosses and decks (with --script, default 0)"
    )
    add_language_option(parser)
    parser.set_defaults(runs_app=True)


def run(args: argparse.Namespace) -> None:
    if args.script:
        _run_script(args)
        return
    if args.screenshot or args.animation:
        raise UserError(f"{'--screenshot' if args.screenshot else '--animation'} needs --script.")
    if args.script_version is not None:
        raise UserError("--script-version needs --script.")
    if args.port is not None and not 0 <= args.port <= 65535:
        raise UserError("--port must be from 0 to 65535.")

    from platformdirs import user_data_path

    from glovebox_tools.simulator.launch import serve

    serve(args.data or user_data_path("glovebox", appauthor=False), args.seed, args.port, not args.no_browser)


def _run_script(args: argparse.Namespace) -> None:
    from tqdm import tqdm

    from glovebox_tools.simulator import runner, script
    from glovebox_tools.simulator.device import Device
    from glovebox_tools.simulator.film import Film
    from glovebox_tools.simulator.launch import folder_store
    from glovebox_tools.simulator.picture import picture

    version = script.UNMARKED if args.script_version is None else args.script_version
    if not 1 <= version <= script.NEWEST:
        raise UserError(f"there is no script version {version}: this Glovebox reads 1 to {script.NEWEST}.")
    steps = script.read(read_text(args.script), str(args.script), version)
    if args.screenshot:
        check_output(args.screenshot, PNG)
    if args.animation:
        check_output(args.animation, GIF)
    with folder_store(args.data) if args.data else contextlib.nullcontext() as store:
        device = (Film if args.animation else Device)(store, args.seed or 0)
        runner.run(device, steps, lambda each: tqdm(each, unit=" steps", delay=2, disable=None))
    if args.screenshot:
        picture(device.frames).save(png := BytesIO(), "PNG")
        write_output(args.screenshot, png.getvalue(), PNG)
    if isinstance(device, Film):
        write_output(args.animation, device.gif(), GIF)
    if args.data and not device.app.saves.all_saved:
        raise UserError(f"the script ran, but what it did could not be saved in {args.data}.")
