"""Regenerate the build kit: diagrams, PDFs, STLs and pictures.

Run it in a checkout of the project. The STLs and the case's pictures need OpenSCAD.
"""

import argparse
from pathlib import Path

from glovebox_tools.errors import UserError

STEPS = ("drawings", "case", "renders")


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
        help="diagrams and PDFs, the checked STLs, or the case's pictures; may be repeated",
    )
    parser.add_argument(
        "--guide", type=Path, metavar="MD", help="also refresh the tables in this build guide"
    )


def run(args: argparse.Namespace) -> None:
    try:
        from glovebox_tools.kit import case, dimensions, drawings, guide
    except ModuleNotFoundError as error:
        raise UserError(f"the kit needs {error.name}: in a checkout, run pip install '.[kit]'.") from None
    if not args.source.is_file():
        raise UserError(f"there is no {args.source}: run this in a checkout, or name the case with --source.")
    steps = args.only or STEPS
    if args.guide:
        text = args.guide.read_text("utf-8", "surrogateescape")
        args.guide.write_text(guide.refreshed(text), "utf-8", "surrogateescape")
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
