"""Solve GearIt exactly; refit the computer player's table, or measure how well it plays."""

import argparse
from pathlib import Path

from glovebox_engine.gearit.rules import GearIt
from glovebox_engine.opponent import CHAMPION, LADDER, LEVELS
from glovebox_tools.errors import UserError
from glovebox_tools.files import check_output, write_output

_PUBLISHED: tuple[dict[str, str], ...] = {}, {"edition": "1"}, {"gearbox": "straights", "spin": "instant"}
_MOST_GIVEN_UP = 0.005
_GAMES = range(100, 100_001)


def configure(parser: argparse.ArgumentParser) -> None:
    jobs = parser.add_mutually_exclusive_group()
    jobs.add_argument(
        "-o",
        "--output",
        type=Path,
        metavar="gearit.bin",
        help="also fit the table and write it here (10 min)",
    )
    jobs.add_argument("--strength", action="store_true", help="instead, measure the levels (6 min)")
    parser.add_argument(
        "--games", type=int, default=4000, metavar="N", help="in each match of --strength (default: 4000)"
    )


def run(args: argparse.Namespace) -> None:
    if args.output:
        check_output(args.output)
    if args.games not in _GAMES:
        raise UserError(f"--games must be from {_GAMES[0]} to {_GAMES[-1]}.")
    if args.strength:
        misses = _against_perfect_play()
        _rungs(args.games)
        misses += _ladders(args.games)
        if misses:
            raise UserError(f"targets missed, or not shown by so few games: {misses}, marked with *.")
        return
    _openings()
    if args.output:
        _fit(args.output)


def _name(options: dict[str, str]) -> str:
    usual = GearIt().options
    return (
        ", ".join(f"{name} {value}" for name, value in options.items() if value != usual[name]) or "defaults"
    )


def _openings() -> None:
    from glovebox_tools.lab.gearit.solution import opening

    print("Perfect play over one lap, with overtake gear:", flush=True)
    for options in _PUBLISHED:
        chances = opening(GearIt(options))
        gear = max(chances, key=chances.__getitem__)
        print(f"  {_name(options)}: Player 1 wins {chances[gear]:.3%}, opening in gear {gear}", flush=True)


def _fit(output: Path) -> None:
    from tqdm import tqdm

    from glovebox_tools.analysis.solvers.trees import pack
    from glovebox_tools.lab.gearit.fit import RULE_SETS, fit
    from glovebox_tools.lab.gearit.network import ROUNDS, Network

    unsolved = [options for options in RULE_SETS if options["overtake"] == "distance"]
    network = Network()
    for _ in tqdm(network.train(unsolved), "Learning overtake distance", ROUNDS, unit="round", disable=None):
        pass
    trees = [fit(options, network) for options in tqdm(RULE_SETS, "Fitting", unit="tree", disable=None)]
    table = pack(trees)
    write_output(output, table)
    print(f"Wrote {output}: {len(trees)} trees in {len(table)} bytes.")


def _against_perfect_play() -> int:
    from glovebox_tools.analysis.solvers.trees import Table
    from glovebox_tools.lab.gearit.solution import opening, worst_case

    misses = 0
    print("Percentage points that champion gives up in a game against its worst enemy, exactly:", flush=True)
    for options in _PUBLISHED[:2]:
        perfect = max(opening(GearIt(options)).values())
        first, second = worst_case(GearIt(options), Table.shipped(), CHAMPION)
        losses = perfect - first, 1 - perfect - second
        missed = max(losses) >= _MOST_GIVEN_UP
        misses += missed
        seats = ", ".join(f"{loss * 100:.3f} as Player {seat}" for seat, loss in enumerate(losses, 1))
        print(f"  {_name(options)}: {seats}{' *' * missed}", flush=True)
    return misses


def _rungs(games: int) -> None:
    from glovebox_tools.analysis.solvers.trees import Table
    from glovebox_tools.lab.gearit.strength import rung

    print(f"\nMatches are {games} games, seats alternating, with 95% confidence intervals.")
    print("\nWith the defaults    Points given up, exactly,   % won by a player who shifts")
    print("                     as the mean of both seats   at random    always fourth", flush=True)
    for level in LADDER:
        given_up, by_any, by_fourth = rung(Table.shipped(), level, games)
        print(f"{LEVELS[level]:21}{given_up * 100:<28.2f}{by_any!s:13}{by_fourth}", flush=True)


def _ladders(games: int) -> int:
    from glovebox_tools.analysis.solvers.trees import Table
    from glovebox_tools.lab.gearit.fit import RULE_SETS
    from glovebox_tools.lab.gearit.strength import ladder

    misses = 0
    print("\n% won                                     Champion against the   Champion      Club")
    print("edition gearbox    overtake spin    laps  best fixed gear        against club  against rookie")
    for options in RULE_SETS:
        for laps in "12359":
            gear, *scores = ladder(GearIt({**options, "laps": laps}), Table.shipped(), games)
            misses += sum(not score.wins for score in scores)
            fixed, club, rookie = (f"{score}{' *' * (not score.wins)}" for score in scores)
            rules = "{edition:8}{gearbox:11}{overtake:9}{spin:8}".format(**options)
            print(f"{rules}{laps:6}{f'{fixed} (g{gear})':23}{club:14}{rookie}", flush=True)
    return misses
