"""Check game records and show where they stand."""

import argparse
import json
from pathlib import Path

from glovebox_engine import catalog, record
from glovebox_engine.game import DECK
from glovebox_engine.match import Match
from glovebox_tools.files import for_each_record
from glovebox_tools.games import diagram


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    parser.add_argument("--json", action="store_true", help="print one line of JSON per file")


def run(args: argparse.Namespace) -> int:
    return for_each_record(args.files, _print_json if args.json else _print_diagram, args.json)


def _print_json(_: Path, match: Match) -> None:
    people = {
        "resigned": match.resigned,
        "names": any(match.names) and [name or None for name in match.names],
    }
    print(json.dumps(record.state(match.game) | {key: value for key, value in people.items() if value}))


def _print_diagram(path: Path, match: Match) -> None:
    game = match.game
    options = ", ".join(f"{name} {value}" for name, value in game.options.items())
    title = catalog.title(match.name) + (f" ({options})" if options else "")
    print(f"{path}: {title} after {len(match.moves)} move{'s' * (len(match.moves) != 1)}\n")
    print("\n".join(diagram(game)))
    who = {at: f"Player {at}" + f" ({name})" * bool(name) for at, name in enumerate(match.names, 1)}
    if match.resigned:
        print(f"{who[match.resigned]} resigned.")
    if game.is_over:
        print(f"{who[game.winner]} has won.\n" if game.winner else "It is a draw.\n")
    else:
        print("A card is due.\n" if game.to_move == DECK else f"{who.get(game.to_move)} is to move.\n")
