"""Name a game's turning points and the better moves, and draw them in an HTML report."""

import argparse
import importlib
import json
from collections.abc import Iterable
from pathlib import Path
from typing import TypeVar

from glovebox_tools.errors import UserError
from glovebox_tools.files import parse_record, read_text

T = TypeVar("T")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a game record")
    parser.add_argument("--json", action="store_true", help="print the analysis as one line of JSON")
    parser.add_argument(
        "--html", type=Path, metavar="OUT", help="also write a report with a chart and the positions drawn"
    )


def run(args: argparse.Namespace) -> None:
    from glovebox_tools.analysis import report, summary

    text = read_text(args.file)
    match = parse_record(text, str(args.file))
    if args.html:
        _check_output(args.html, args.file)
    review = importlib.import_module(f"glovebox_tools.analysis.{match.name}").review(match, _progress)
    if args.html:
        page = report.render(review, args.file.name, text)
        args.html.write_text(page, encoding="utf-8", errors="replace")  # a file's name can be any bytes
    if args.json:
        print(json.dumps({"file": str(args.file), **summary.as_json(review)}))
        return
    print(summary.as_text(review), end="\n\n")
    if args.html:
        print(f"Wrote {args.html}: open it in a browser.")
    else:
        print("For a report with a chart and the positions drawn, add: --html report.html")


def _check_output(output: Path, record: Path) -> None:
    if output.is_dir() or not output.parent.is_dir():
        raise UserError(f"cannot write {output}: give a file name in a folder that exists.")
    if output.exists() and output.samefile(record):
        raise UserError(f"{output} is the record itself: give the report another name.")


def _progress(items: Iterable[T], total: int, /) -> Iterable[T]:
    from tqdm import tqdm

    shape = "Analysing {percentage:3.0f}%|{bar}| {elapsed}"
    return tqdm(items, total=total, bar_format=shape, leave=False, disable=None)
