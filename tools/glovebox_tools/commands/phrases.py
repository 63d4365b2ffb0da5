"""Bring the translations' files up to date with the source, or start one for a new language."""

import argparse


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "codes", nargs="*", metavar="CODE", help="such as es or pt_BR (default: all there are)"
    )


def run(args: argparse.Namespace) -> int:
    from glovebox_tools import languages
    from glovebox_tools.languages import checks, extract

    source, faults = extract.template(), 0
    wanted = [code.replace("-", "_") for code in args.codes or languages.codes()]
    for code in [code for code in wanted if code != languages.ENGLISH]:
        catalog = extract.update(code, source)
        done = list(filter(checks.is_translated, catalog))
        print(f"{languages.FOLDER / code}.po: {len(done)} of {len(source)} phrases are translated.")
        for message in done:
            for problem in filter(None, (checks.fault(message), *checks.too_long(message))):
                print(f"  {problem}")
                faults += 1
    return int(faults > 0)
