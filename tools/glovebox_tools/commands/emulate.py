"""Run the built game on an emulated Pico, and check it against the simulator.

Needs a folder with each runtime's UF2 for the Pico, and MicroPython's ssd1306.py.
"""

import argparse

from glovebox_tools.chip.options import chosen_wiring
from glovebox_tools.emulator import options
from glovebox_tools.emulator.boards import PICOS, XIAO
from glovebox_tools.errors import UserError


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("scenarios", nargs="*", metavar="SCENARIO", help="run only these")
    parser.add_argument("--list", action="store_true", help="name the scenarios and stop")
    options.add(parser, (*PICOS, XIAO))


def run(args: argparse.Namespace) -> int:
    from tqdm import tqdm

    options.require_emulator()
    from glovebox_tools.emulator.chip import NotRun
    from glovebox_tools.emulator.suite import SCENARIOS, suited_to

    if args.list:
        print("\n".join(SCENARIOS))
        return 0
    if unknown := [name for name in args.scenarios if name not in SCENARIOS]:
        raise UserError(f"there is no scenario {unknown[0]!r}: choose from {', '.join(SCENARIOS)}.")
    builds = options.builds(args)
    suited = suited_to(chosen_wiring(args))
    jobs = [(built, name) for built in builds for name in args.scenarios or suited]
    failed = skipped = 0
    for built, name in tqdm(jobs, unit="scenario", leave=False, disable=None):
        try:
            if name not in suited:
                raise NotRun("it is for another kind of box.")
            tqdm.write(f"ok    {built.label} {name}: {SCENARIOS[name](built)}")
        except NotRun as reason:
            tqdm.write(f"skip  {built.label} {name}: {reason}")
            skipped += 1
        except UserError as error:
            tqdm.write(f"FAIL  {built.label} {name}: {error}")
            failed += 1
    images = ", ".join(built.firmware.name for built in builds)
    ran, rest = len(jobs) - skipped, f" Skipped: {skipped}." if skipped else ""
    print(f"{ran - failed} of {ran} passed on the emulated chip, with {images}.{rest}")
    return 1 if failed else 0
