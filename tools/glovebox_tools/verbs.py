"""The command line. Each verb is a module in `commands`, with `configure(parser)` and `run(args)`."""

import argparse
import importlib
import pkgutil
import sys
import textwrap
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from typing import NoReturn

from glovebox_tools import commands, games, languages
from glovebox_tools.errors import report

# Any other verb is for maintainers.
_AUDIENCES = {
    "for players": ("play", "replay", "hint", "analyse"),
    "for game designers": ("playtest",),
    "for makers": ("flash", "build", "doctor", "pull", "site"),
}
_WITH_GAMES = (
    "play", "replay", "hint", "analyse", "playtest", "flash", "build", "pull", "site",
    "emulate", "mash", "matches",
)  # fmt: skip


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        report(f"{message} (see '{self.prog} --help').")
        sys.exit(2)


def run(argv: Sequence[str] | None) -> int:
    args = _parser().parse_args(argv)
    if args.runs_app and args.language:
        languages.speak(args.language)
    with games.added(args.game_folders, args.trial):
        return int(args.run(args) or 0)


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="glovebox",
        description="Play, build and study the Glovebox games.",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=version("glovebox-games"))
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND", help="one of those below")
    summaries = {}
    for found in pkgutil.iter_modules(commands.__path__):
        module = importlib.import_module(f"{commands.__name__}.{found.name}")
        summaries[found.name] = (module.__doc__ or "").partition("\n")[0]
        subparser = subparsers.add_parser(found.name, description=module.__doc__)
        subparser.set_defaults(trial=True, runs_app=False)
        module.configure(subparser)
        if found.name in _WITH_GAMES:
            subparser.add_argument(
                "--game",
                dest="game_folders",
                action="append",
                type=Path,
                metavar="DIR",
                help="add the game in this folder; may be given more than once",
            )
        subparser.set_defaults(run=module.run, game_folders=[])
    parser.epilog = _listing(summaries)
    return parser


def _listing(summaries: dict[str, str]) -> str:
    rest = sorted(set(summaries).difference(*_AUDIENCES.values()))
    lines = []
    for audience, verbs in {**_AUDIENCES, "for maintainers": rest}.items():
        lines += ["", f"{audience}:"]
        for verb in filter(summaries.__contains__, verbs):
            lines += textwrap.wrap(
                summaries[verb], 79, initial_indent=f"  {verb:11}", subsequent_indent=" " * 13
            )
    return "\n".join(lines[1:])
