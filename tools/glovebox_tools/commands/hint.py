"""Show the computer's move in each game record."""

import argparse
import json
from pathlib import Path
from typing import Any

from glovebox_engine import catalog
from glovebox_engine.game import DECK
from glovebox_engine.gearit.risk import spin_risk
from glovebox_engine.gearit.rules import GearIt
from glovebox_engine.match import Match
from glovebox_engine.opponent import CHAMPION, LADDER, LEVELS
from glovebox_tools.analysis.advice import device_move
from glovebox_tools.files import for_each_record

_LEVELS = ", ".join(f"{LEVELS[level]} {level}" for level in LADDER)


def _level(word: str) -> int:
    for level in LADDER:
        if word.lower() in (LEVELS[level], str(level)):
            return level
    raise argparse.ArgumentTypeError(f"{word!r} is no level: use a name or a number from {_LEVELS}")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    parser.add_argument(
        "--level",
        type=_level,
        default=CHAMPION,
        help=f"a name or its number; weakest first: {_LEVELS} (default: champion, like the device's hints)",
    )
    parser.add_argument(
        "--runtime",
        choices=("micropython", "circuitpython"),
        default="micropython",
        help="think as much as a Pico does under this runtime (default: micropython)",
    )
    parser.add_argument(
        "--seed", type=int, default=0, metavar="N", help="the game's seed, which varies play (default: 0)"
    )
    parser.add_argument("--json", action="store_true", help="print one line of JSON per file")


def run(args: argparse.Namespace) -> int:
    def show(path: Path, match: Match) -> None:
        hint = _hint(match, args)
        print(json.dumps({"file": str(path), **hint}) if args.json else f"{path}: {_text(hint)}", flush=True)

    return for_each_record(args.files, show, args.json)


def _hint(match: Match, args: argparse.Namespace) -> dict[str, Any]:
    game = match.game
    name = catalog.about(match.name).notation().name
    hint: dict[str, Any] = {
        "game": match.name,
        "to_move": "deck" if game.to_move == DECK else game.to_move or None,
        "winner": game.winner or None,
        "level": LEVELS[args.level],
        "move": None,
    }
    if game.to_move in (1, 2):
        hint["move"] = name(device_move(match, args.level, args.runtime, args.seed))
        if type(game) is GearIt:  # the risks need not hold under a house rule
            hint["spin_risk"] = {name(gear): spin_risk(game, gear) for gear in game.legal_moves()}
    return hint


def _text(hint: dict[str, Any]) -> str:
    if hint["winner"]:
        return f"the game is over; Player {hint['winner']} has won."
    if hint["to_move"] is None:
        return "the game is over; it is a draw."
    if hint["move"] is None:
        return "a card is due, so there is no gear to choose. Add the card to the record."
    text = f"{hint['level']} plays {hint['move']} for Player {hint['to_move']}."
    if "spin_risk" in hint:
        risks = ", ".join(f"{gear} {risk}%" for gear, risk in hint["spin_risk"].items())
        text += f"\n  Risk of a spin this turn: {risks}"
    return text
