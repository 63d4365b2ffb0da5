"""Have the computer play a game many times, and report on its balance, length and depth."""

import argparse
import dataclasses
import json
import re
from pathlib import Path
from typing import TYPE_CHECKING

from glovebox_engine import catalog
from glovebox_engine.opponent import CLUB, LADDER, LEVELS
from glovebox_tools.errors import UserError
from glovebox_tools.files import HTML, Kind, check_output, write_output

if TYPE_CHECKING:
    from glovebox_tools.designing.sitting import Fault, Table

_LIMITS = {"games": (2, 100_000), "longest": (1, 10_000), "cores": (1, 256)}
_MOST_SETS = 24


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("names", nargs="+", metavar="NAME", help="a game; several are set side by side")
    parser.add_argument(
        "--compare",
        action="append",
        default=[],
        metavar="OPTIONS",
        help="also try these (laps=2,spin=instant), or each value of one (gearbox); may be repeated",
    )
    parser.add_argument(
        "--options", default="", metavar="OPTIONS", help="those to start from, such as blues=0"
    )
    parser.add_argument(
        "--level",
        choices=[LEVELS[level] for level in LADDER],
        default=LEVELS[CLUB],
        metavar="LEVEL",
        help="the players' (default: club)",
    )
    parser.add_argument("--games", type=int, default=200, metavar="N", help="for each figure (default: 200)")
    parser.add_argument("--seed", type=int, default=1, metavar="N", help="default: 1")
    parser.add_argument(
        "--longest",
        type=int,
        default=3000,
        metavar="N",
        help="the moves after which a game is taken to be endless (default: 3000)",
    )
    parser.add_argument("--cores", type=int, metavar="N", help="default: all")
    parser.add_argument("--json", action="store_true", help="print a line of JSON for each set of options")
    parser.add_argument("--html", type=Path, metavar="OUT", help="also write a page with plots")
    parser.set_defaults(trial=False)  # the playtest meets a fault first, and can give its record


def run(args: argparse.Namespace) -> None:
    from glovebox_tools.designing import findings, plots
    from glovebox_tools.designing.playtest import Plan, playtest
    from glovebox_tools.designing.sitting import Fault

    for flag, (least, most) in _LIMITS.items():
        if getattr(args, flag) is not None and not least <= getattr(args, flag) <= most:
            raise UserError(f"--{flag} must be from {least} to {most}.")
    tables, plan = _tables(args), Plan(LEVELS.index(args.level), args.games, args.seed, args.longest)
    if args.html:
        check_output(args.html, HTML)
    try:
        columns = playtest(tables, plan, args.cores)
    except Fault as fault:
        raise UserError(_kept(fault, args.json)) from fault
    if args.html:
        write_output(args.html, plots.render(columns, plan).encode(), HTML)
    if args.json:
        rival = LEVELS[plan.rival] if plan.rival else "random"
        for each in columns:
            figures = dataclasses.asdict(each) | {"remarks": findings.remarks(each, columns[0])}
            print(json.dumps({"level": args.level, "weaker": rival, "seed": args.seed} | figures))
    else:
        print(
            findings.as_text(columns, plan)
            + f"\n\nWrote {args.html}: open it in a browser." * bool(args.html)
        )


def _tables(args: argparse.Namespace) -> "list[Table]":
    from glovebox_tools.designing.sitting import Table

    for name in args.names:
        if name not in catalog.NAMES:
            raise UserError(
                f"the games are {', '.join(catalog.NAMES)}: add another with --game, and give its name."
            )
    # A house rule is compared with its original fairly only if the same opponent plays both.
    originals = {getattr(catalog.about(name), "BASE", "") for name in args.names}
    tables: dict[str, Table] = {}
    for name in args.names:
        for start in _choices(name, args.options):
            for change in [each for text in ("", *args.compare) for each in _choices(name, text)]:
                whole = catalog.new_game(name, start | change).options
                tables.setdefault(f"{name} {whole}", Table(name, start | change, name in originals))
    if len(tables) > _MOST_SETS:
        raise UserError(f"that is {len(tables)} sets of options, and the most is {_MOST_SETS}.")
    return list(tables.values())


def _choices(name: str, text: str) -> list[dict[str, str]]:
    """An option that is given no value takes each in turn."""
    rules, found = catalog.rules(name), [dict[str, str]()]
    for word in re.findall(r"[^\s,]+", re.sub(r"\s*=\s*", "=", text)):
        option, given, value = word.partition("=")
        values = (value,) if given else dict(rules.OPTIONS).get(option, ("",))
        try:
            rules.check_option(option, values[0])
        except ValueError as error:
            raise UserError(f"{word!r} will not do: {error}.") from error
        found = [each | {option: value} for each in found for value in values]
    return found


def _kept(fault: "Fault", as_json: bool) -> str:
    """The fault's sentence, once its record has been given."""
    from glovebox_tools.designing.sitting import FAULT_TITLE

    sentence, record = fault.args
    if as_json:
        print(json.dumps({"error": sentence, "record": record}))
        return str(sentence)
    path = Path("playtest-fault.txt")
    try:
        write_output(path, record.encode(), Kind("a playtest's record", f"# {FAULT_TITLE}".encode()))
    except UserError as error:
        print(record, end="")
        return f"{sentence} The moves that lead there are printed above, as {error}"
    return f"{sentence} The moves that lead there are in {path}."
