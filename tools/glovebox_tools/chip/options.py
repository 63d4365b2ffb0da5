"""The options that `build`, `flash` and `doctor` share."""

import argparse
from pathlib import Path

from glovebox_tools import languages
from glovebox_tools.chip import wiring
from glovebox_tools.chip.boards import BOARDS, TITLES


def add_build_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--runtime",
        choices=TITLES,
        help="a first install gets micropython, and a MacroPad circuitpython",
    )
    parser.add_argument(
        "--board", choices=BOARDS, help="the model of Pico; for another board, pass --firmware"
    )
    parser.add_argument("--firmware", type=Path, metavar="UF2", help="a runtime to use instead of a download")
    parser.add_argument(
        "--lib",
        type=Path,
        metavar="DIR",
        help="a folder of drivers to use instead of downloads: ssd1306.py for MicroPython; "
        "adafruit_ssd1306.py and neopixel.py for CircuitPython",
    )
    add_pins_option(parser)
    add_language_option(parser, "on an update, the one that the board has; otherwise en")


def add_language_option(parser: argparse.ArgumentParser, default: str = "en") -> None:
    words = f"the box's language: {', '.join(languages.codes())} (default: {default})"
    parser.add_argument("--language", type=languages.code_of, metavar="CODE", help=words)


def add_pins_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--pins", metavar="NAME_OR_FILE", help="the parts and wiring: a name below, or a TOML file"
    )
    parser.epilog = f"names for --pins:\n{wiring.listing()}"
    parser.formatter_class = argparse.RawDescriptionHelpFormatter


def chosen_wiring(args: argparse.Namespace) -> wiring.Wiring | None:
    return wiring.load(args.pins) if args.pins else None


def add_device_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--device", metavar="PORT_OR_DRIVE", help="the board, instead of searching for it")
    parser.add_argument("--port", help="the serial port that goes with a CIRCUITPY drive, if it is not found")
