"""Regenerate the build kit: diagrams, PDFs, the circuit board, STLs and pictures.

Run it in a checkout of the project. The breadboard's case needs OpenSCAD, and the circuit board KiCad.
"""

import argparse
import shutil
from pathlib import Path

from glovebox_tools.errors import UserError

STEPS = ("drawings", "case", "renders", "board", "schematic", "parts-page", "travel-case", "travel-renders")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder", nargs="?", type=Path, default=Path("hardware"), help="where to write (default: %(default)s)"
    )
    parser.add_argument(
        "--source",
        type=Path,
        default=Path("hardware/case/glovebox.scad"),
        metavar="SCAD",
        help="the case, whose measurements the paper set shares (default: %(default)s)",
    )
    parser.add_argument(
        "--only",
        choices=STEPS,
        action="append",
        help="the breadboard build's diagrams and PDFs, checked STLs or pictures; "
        "the travel build's board, schematic, interactive parts list, STLs or pictures; may be repeated",
    )
    parser.add_argument(
        "--guide", type=Path, metavar="MD", help="also refresh the tables in this build guide"
    )
    parser.add_argument(
        "--travel-guide",
        type=Path,
        metavar="MD",
        help="also refresh the cost, battery life and simulations in this guide, with ngspice",
    )


def run(args: argparse.Namespace) -> None:
    try:
        from glovebox_tools.kit import case, dimensions, drawings, guide
        from glovebox_tools.kit.travel import figures
        from glovebox_tools.kit.travel import steps as travel
    except ModuleNotFoundError as error:
        raise UserError(f"the kit needs {error.name}: in a checkout, run pip install '.[kit]'.") from None
    if not args.source.is_file():
        raise UserError(f"there is no {args.source}: run this in a checkout, or name the case with --source.")
    steps = args.only or STEPS
    if args.travel_guide and not shutil.which("ngspice"):
        raise UserError("the travel guide's simulations need the ngspice program.")

    def refresh(page: Path, tables: dict[str, str]) -> None:
        text = page.read_text("utf-8", "surrogateescape")
        page.write_text(guide.refreshed(text, tables), "utf-8", "surrogateescape")

    if args.guide:
        refresh(args.guide, guide.tables())
    if "drawings" in steps:
        for name, content in drawings.files(dimensions.read(args.source)).items():
            path = args.folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        print(f"Wrote the diagrams and PDFs in {args.folder}.")
    if "case" in steps:
        case.write_solids(args.source, args.folder / "case")
        print(f"Wrote the STLs in {args.folder / 'case'}: watertight, no supports, no collisions.")
    if "renders" in steps:
        case.write_renders(args.source, args.folder / "pictures")
        print(f"Wrote the case's pictures in {args.folder / 'pictures'}.")
    for step, write in travel.STEPS.items():
        if step in steps:
            lack = travel.lacking(step, args.folder)
            if lack and args.only:
                raise UserError(f"the step {step} needs {lack}.")
            print(f"Skipped the step {step}, which needs {lack}." if lack else write(args.folder))
    if args.travel_guide:
        if lack := travel.lacking("figures", args.folder):
            raise UserError(f"the travel guide's figures need {lack}.")
        refresh(args.travel_guide, figures.tables(travel.read_board(args.folder)))
        print(f"Refreshed the figures in {args.travel_guide}.")
