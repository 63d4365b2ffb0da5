"""Name a game's turning points and the better moves, and draw them in an HTML report."""

import argparse
import json
from collections.abc import Iterable
from pathlib import Path
from typing import TypeVar

from glovebox_tools.errors import UserError
from glovebox_tools.files import HTML, check_output, parse_record, read_text, write_output

T = TypeVar("T")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a game record")
    parser.add_argument("--json", action="store_true", help="print the analysis as one line of JSON")
    parser.add_argument(
        "--html", type=Path, metavar="OUT", help="also write a report with a chart and the positions drawn"
    )


def run(args: argparse.Namespace) -> None:
    from glovebox_tools.analysis import easypass, gearit, plain, report, summary

    text = read_text(args.file)
    match = parse_record(text, str(args.file))
    if args.html:
        if args.html.exists() and args.html.samefile(args.file):
            raise UserError(f"{args.html} is the record itself: give the report another name.")
        check_output(args.html, HTML)
    resigned = match.resigned
    if resigned:  # the moves are judged as those of an unfinished game
        match.rewind(len(match.moves))
    review = {"gearit": gearit, "easypass": easypass}.get(match.name, plain).review(match, _progress)
    review.resigned, review.names = resigned, match.names
    if args.html:
        page = report.render(review, args.file.name, text)
        write_output(args.html, page.encode(errors="replace"), HTML)  # a file's name can be any bytes
    if args.json:
        print(json.dumps({"file": str(args.file), **summary.as_json(review)}))
        return
    print(summary.as_text(review), end="\n\n")
    if args.html:
        print(f"Wrote {args.html}: open it in a browser.")
    else:
        print("For a report with a chart and the positions drawn, add: --html report.html")


def _progress(items: Iterable[T], total: int, /) -> Iterable[T]:
    from tqdm import tqdm

    shape = "Analysing {percentage:3.0f}%|{bar}| {elapsed}"
    return tqdm(items, total=total, bar_format=shape, leave=False, disable=None)
