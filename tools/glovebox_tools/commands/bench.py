"""Measure latency, frame rate, start-up, thinking time, heap, stack and free flash on an emulated Pico.

The part `modules`, which runs only when named, lists what each module costs.
"""

import argparse

from glovebox_tools.emulator import options
from glovebox_tools.errors import UserError


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("parts", nargs="*", metavar="PART", help="measure only these")
    options.add(parser)


def run(args: argparse.Namespace) -> int:
    from tqdm import tqdm

    builds = options.builds(args)
    from glovebox_tools.lab.bench.measures import MEASURES, USUAL

    if unknown := [name for name in args.parts if name not in MEASURES]:
        raise UserError(f"there is no part {unknown[0]!r}: choose from {', '.join(MEASURES)}.")
    missed = 0
    jobs = [(build, name) for build in builds for name in args.parts or USUAL]
    for build, name in tqdm(jobs, unit="part", leave=False, disable=None):
        for figure in MEASURES[name](build):
            budget, miss = figure.budget(build.runtime), figure.missed(build.runtime)
            verdict = "" if budget is None else f"{'MISSES' if miss else 'holds'} {budget}"
            value = f"{figure.value:7.1f} {figure.unit:8}"
            tqdm.write(f"{build.label:27} {figure.name:40}{value} {verdict:11} {figure.note}".rstrip())
            missed += miss
    images = ", ".join(build.firmware.name for build in builds)
    print(f"All times are emulated, on {images}. Missed: {missed}.")
    return int(missed > 0)
