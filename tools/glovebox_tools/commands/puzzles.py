"""Prove a game's puzzles, and write the table that the device reads."""

import argparse
from pathlib import Path


def configure(parser: argparse.ArgumentParser) -> None:
    job = parser.add_mutually_exclusive_group(required=True)
    job.add_argument("-o", "--output", type=Path, metavar="TABLE", help="the table to write")
    job.add_argument(
        "--find", type=int, choices=range(1, 256), metavar="N", help="print N more lines for EasyPass's list"
    )
    parser.add_argument(
        "--of", choices=("easypass", "gearit"), default="easypass", help="whose table to write"
    )
    parser.add_argument(
        "--records", type=Path, metavar="DIR", help="also write each puzzle as the record of its game so far"
    )


def run(args: argparse.Namespace) -> None:
    from tqdm import tqdm

    from glovebox_engine import catalog, record
    from glovebox_tools.files import check_output, write_output
    from glovebox_tools.lab.coach import easypass_puzzles, gearit_puzzles
    from glovebox_tools.lab.coach.puzzles import Found, pack

    if args.find:
        found = tqdm(easypass_puzzles.find(args.find), total=args.find, unit="puzzle", disable=None)
        print("\n".join(puzzle.line for puzzle in sorted(found, key=lambda puzzle: puzzle.guesses)))
        return
    check_output(args.output)
    if args.records:
        args.records.mkdir(parents=True, exist_ok=True)
    course = (gearit_puzzles if args.of == "gearit" else easypass_puzzles).course()
    count = catalog.about(args.of).puzzles().COUNT
    puzzles: list[Found] = list(tqdm(course, total=count, unit="puzzle", disable=None))
    table = pack(puzzles)
    write_output(args.output, table)
    if args.records:
        for number, puzzle in enumerate(puzzles, 1):
            text = record.write(puzzle.match, f"Puzzle {number}: {puzzle.title}")
            write_output(args.records / f"puzzle-{number:02}.txt", text.encode())
    print(f"Wrote {args.output}: {len(puzzles)} proved puzzles in {len(table)} bytes.")
