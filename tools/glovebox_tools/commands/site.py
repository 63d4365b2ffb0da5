"""Write the static site: the box in a page that plays offline, and UF2s to download."""

import argparse
import shlex
from collections.abc import Iterator, Sequence
from pathlib import Path

from glovebox_tools.chip.boards import BOARDS, TITLES
from glovebox_tools.chip.wiring import Wiring, ready_made
from glovebox_tools.errors import UserError, report


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="DIR", help="the folder to write")
    parser.add_argument(
        "--uf2",
        choices=("possible", "all", "none"),
        default="possible",
        help="include the UF2s that can be built (the default), fail unless all can, or build none",
    )
    parser.add_argument(
        "--firmware",
        type=Path,
        metavar="DIR",
        help="a folder of runtimes, under their makers' file names, to use instead of downloads",
    )
    parser.add_argument("--lib", type=Path, metavar="DIR", help="a folder of drivers, as for 'build'")
    parser.add_argument(
        "--repository", default="", metavar="URL", help="where the download page says that the source is"
    )


def run(args: argparse.Namespace) -> None:
    from glovebox_tools.simulator.site import app_files, check_folder, write_site

    check_folder(args.output)
    if args.repository and not args.repository.startswith(("https://", "http://")):
        raise UserError("--repository takes an address that begins with https://.")
    for folder in (args.firmware, args.lib):
        if folder and not folder.is_dir():
            raise UserError(f"{folder} is not a folder.")
    app = app_files()
    images = list(_images(args, [(board, runtime, None) for runtime in TITLES for board in BOARDS]))
    offered = [(box.name, runtime, box) for box in ready_made() for runtime in box.runtimes]
    boxes = list(_images(args, offered))
    size = write_site(args.output, app, images + boxes, args.repository)
    print(
        f"Wrote {args.output}: {size / 1e6:.1f} MB, and {len(images)} of the {len(BOARDS) * len(TITLES)} "
        f"UF2s for a Pico, and {len(boxes)} of the {len(offered)} for ready-made boards."
    )
    print("Put it on a static host that serves HTTPS. To try it here, serve it with:")
    print(f"python3 -m http.server --bind 127.0.0.1 --directory {shlex.quote(str(args.output))}")


def _images(
    args: argparse.Namespace, builds: Sequence[tuple[str, str, Wiring | None]]
) -> Iterator[tuple[tuple[str, str], bytes]]:
    """For each name, runtime and wiring. With no wiring, the name is a model of Pico."""
    from tqdm import tqdm

    from glovebox_tools.chip.downloads import runtime_url
    from glovebox_tools.chip.image import build_image, download_for

    for name, runtime, wiring in tqdm(
        [] if args.uf2 == "none" else builds, unit=" UF2s", delay=2, disable=None
    ):
        board = wiring.model if wiring else name
        file = runtime_url(runtime, download_for(runtime, board, wiring) or name).rpartition("/")[2]
        try:
            if args.firmware and not (args.firmware / file).exists():
                raise UserError(f"{args.firmware} has no {file}.")
            firmware = args.firmware and args.firmware / file
            yield (name, runtime), build_image(runtime, board, firmware, args.lib, wiring)
        except UserError as error:
            problem = f"no {TITLES[runtime]} UF2 for the {name if wiring else BOARDS[name].title}: {error}"
            if args.uf2 == "all":
                raise UserError(problem) from error
            report(problem)
