"""The `glovebox` command."""

import argparse
import importlib
import os
import pkgutil
import sys
from collections.abc import Sequence
from importlib.metadata import version
from typing import NoReturn

from glovebox_tools import commands
from glovebox_tools.errors import UserError, report


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        report(f"{message} (see '{self.prog} --help').")
        sys.exit(2)


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="glovebox", description="Play, build and study the Glovebox games.")
    parser.add_argument("--version", action="version", version=version("glovebox-games"))
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND")
    for found in pkgutil.iter_modules(commands.__path__):
        module = importlib.import_module(f"{commands.__name__}.{found.name}")
        summary = (module.__doc__ or "").partition("\n")[0]
        subparser = subparsers.add_parser(found.name, help=summary, description=module.__doc__)
        module.configure(subparser)
        subparser.set_defaults(run=module.run)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    args = _parser().parse_args(argv)
    try:
        return int(args.run(args) or 0)
    except UserError as error:
        report(error)
    except BrokenPipeError:
        # The reader has gone, as with `| head`. Without this, Python complains again while exiting.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        report(f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror or error}.")
    except KeyboardInterrupt:
        report("stopped.")
        return 130
    return 1
