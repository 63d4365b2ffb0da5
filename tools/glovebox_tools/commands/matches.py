"""Measure the computer's strength, in matches between levels and against other programs.

The game is EasyPass. With --game it is that game, and a player is a level, random, openspiel, corners
(who takes any corner) or lines (who adds to its longest line).
"""

import argparse
import contextlib
import math
import statistics
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING

from glovebox_engine.easypass.rules import EasyPass
from glovebox_engine.opponent import LADDER, LEVELS
from glovebox_tools.errors import UserError

if TYPE_CHECKING:
    from glovebox_tools.lab.matches.players import Player

_RUNGS = [LEVELS[level] for level in LADDER]
# The usual matches, with the least and the most of the games that the first player should win.
_CARD = {
    f"careless:{_RUNGS[0]}": (0.6, 1.0),
    **{f"{upper}:{lower}": (0.6, 0.8) for lower, upper in pairwise(_RUNGS)},
}
_OTHERS = "careless", "careful", "earlier", "openspiel", "easyai"
_GAMES, _FORESIGHT_GAMES = 200, 5


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "pairs",
        nargs="*",
        metavar="PLAYER:PLAYER",
        help=f"of {', '.join(_RUNGS + list(_OTHERS))}. A level or earlier may end in -circuitpython "
        "(default: each level against the one below)",
    )
    parser.add_argument(
        "--games", type=int, metavar="N", help=f"default: {_GAMES}, or {_FORESIGHT_GAMES} with --foresight"
    )
    for name, values in EasyPass.OPTIONS:
        parser.add_argument(f"--{name}", choices=values, default=values[0], help="the game's option")
    parser.add_argument("--seed", type=int, default=1, metavar="N")
    parser.add_argument(
        "--opening", type=int, default=0, metavar="N", help="let club make the first N moves, to save time"
    )
    parser.add_argument("--earlier", type=Path, metavar="DIR", help="the checkout whose champion is earlier")
    parser.add_argument(
        "--simulations", type=int, default=1000, metavar="N", help="openspiel's for a move (default: 1000)"
    )
    parser.add_argument(
        "--seconds",
        type=float,
        default=2,
        metavar="S",
        help="easyai's processor time for a move (default: 2)",
    )
    jobs = parser.add_mutually_exclusive_group()
    jobs.add_argument(
        "--chances", action="store_true", help="instead, measure how often an expected lead in reds wins"
    )
    jobs.add_argument(
        "--lessons",
        action="store_true",
        help="instead, measure what the coach finds in a careful beginner's losses",
    )
    jobs.add_argument(
        "--foresight", action="store_true", help="instead, measure how long before the end a result is proved"
    )


def run(args: argparse.Namespace) -> int:
    for flag, least in ("games", 1), ("opening", 0), ("simulations", 2):
        if getattr(args, flag) is not None and getattr(args, flag) < least:
            raise UserError(f"--{flag} must be {least} or more.")
    if not 0 < args.seconds < math.inf:
        raise UserError("--seconds must be a number above 0.")
    if (args.chances or args.foresight or args.lessons) and args.pairs:
        raise UserError("--chances, --foresight and --lessons play their own games: leave out the players.")
    if args.game_folders:
        return _added_games(args)
    options = {name: getattr(args, name) for name, _ in EasyPass.OPTIONS}
    job = (
        _chances if args.chances else _foresight if args.foresight else _lessons if args.lessons else _matches
    )
    return job(args, options)


@contextlib.contextmanager
def _peers() -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as error:
        raise UserError(
            f"{error.name} is missing: install glovebox-games[peers] (an Intel Mac has no OpenSpiel)."
        ) from error


def _added_games(args: argparse.Namespace) -> int:
    from tqdm import tqdm

    from glovebox_tools.lab.matches.general import entrant, results

    if args.chances or args.foresight or args.lessons:
        raise UserError("--chances, --foresight and --lessons are for EasyPass: leave out --game.")
    count = args.games or _GAMES
    for game in dict.fromkeys(folder.resolve().name for folder in args.game_folders):
        for pair in args.pairs or ["champion:random"]:
            first, _, second = pair.partition(":")
            with _peers():
                playing = results(game, entrant(first, game), entrant(second, game), count, args.seed)
            found = list(tqdm(playing, pair, count, False, unit="game", disable=None))
            print(
                f"{game + ' ' + pair:32}{_share(found.count(1), count)}  {found.count(0)} drawn", flush=True
            )
    print("Default options, seats alternating, 95% intervals.")
    return 0


def _entrant(name: str, args: argparse.Namespace) -> "Player":
    from glovebox_tools.lab.matches.earlier import Earlier
    from glovebox_tools.lab.matches.players import PLAYERS, SUFFIXES

    if name in PLAYERS:
        return PLAYERS[name]()
    if name in ("openspiel", "easyai"):
        with _peers():
            from glovebox_tools.lab.matches.peers import EasyAI, OpenSpiel

            return OpenSpiel(args.simulations) if name == "openspiel" else EasyAI(args.seconds)
    if not args.earlier:
        raise UserError("earlier is another checkout's champion: name its folder with --earlier.")
    return Earlier(args.earlier, SUFFIXES[name.removeprefix("earlier")])


def _matches(args: argparse.Namespace, options: dict[str, str]) -> int:
    from tqdm import tqdm

    from glovebox_tools.lab.matches.players import PLAYERS
    from glovebox_tools.lab.matches.referee import Referee

    pairs, games = args.pairs or list(_CARD), args.games or _GAMES
    for pair in pairs:
        if pair.count(":") != 1 or not set(pair.split(":")) <= {*PLAYERS, *_OTHERS, "earlier-circuitpython"}:
            raise UserError(f"{pair!r} is not two players with a colon between: --help lists them.")
    entrants = [[_entrant(name, args) for name in pair.split(":")] for pair in pairs]
    missed = 0
    for pair, (first, second) in zip(pairs, entrants, strict=True):
        playing = Referee(first, second, options, args.opening).results(games, args.seed)
        results = list(tqdm(playing, pair, games, False, unit="game", disable=None))
        wins = sum(result.won for result in results)
        notes = [f"median {statistics.median(result.drives for result in results):.0f} drives"]
        notes += filter(None, (first.remark(), second.remark()))
        if pair in _CARD:
            least, most = _CARD[pair]
            miss = not least <= wins / games <= most
            missed += miss
            notes.append(f"{'MISSES' if miss else 'holds'} {least:.0%} to {most:.0%}")
        print(f"{pair:32}{_share(wins, games)}  {'; '.join(notes)}", flush=True)
    print(f"Entry {args.entry}, {args.blues} blues, seats alternating, 95% intervals. Missed: {missed}.")
    return int(missed > 0)


def _chances(args: argparse.Namespace, options: dict[str, str]) -> int:
    from tqdm import tqdm

    from glovebox_tools.lab.matches.chances import forecasts

    count = args.games or _GAMES
    games = list(tqdm(forecasts(count, args.seed, options), total=count, unit="game", disable=None))
    for lead, name in ((1, "Expected to lead by 1"), (2, "Expected to lead by 2"), (3, "Proved to win")):
        if results := [game[lead] for game in games if lead in game]:
            print(f"{name:32}{_share(sum(results), len(results))}")
    return 0


def _foresight(args: argparse.Namespace, options: dict[str, str]) -> int:
    from glovebox_tools.lab.matches.foresight import TIMES, sights

    print("Moves before the end, of both sides, from which the champion proves the result, game by game:")
    for sight in sights(args.games or _FORESIGHT_GAMES, args.seed, options):
        usual = ", ".join(f"{moves} on {runtime}" for runtime, moves in sight.by_runtime.items())
        print(f"  {usual}; {sight.with_more_work} with {TIMES:,} times micropython's work", flush=True)
    return 0


def _lessons(args: argparse.Namespace, options: dict[str, str]) -> int:
    from tqdm import tqdm

    from glovebox_engine.edition import Edition, assumed
    from glovebox_tools.lab.coach.lessons import careful_losses, coached, last_thrown_win

    count = args.games or _GAMES
    editions = {"Pico": assumed("micropython"), "Page": Edition("browser"), "Small": assumed("circuitpython")}
    games = list(careful_losses(count, args.seed, options, "micropython"))
    # In longer games even the exact solver seldom reaches the last thrown win.
    exact = (
        [last_thrown_win(game) for game in tqdm(games, "Solving", leave=False, disable=None)]
        if args.blues == "0"
        else []
    )
    for name, edition in editions.items():
        found = [coached(game, edition) for game in tqdm(games, name, leave=False, disable=None)]
        print(f"{name + ': a first lesson in time':36}{_share(sum(each.at_first for each in found), count)}")
        print(f"{name + ': a lesson in the end':36}{_share(sum(each.in_the_end for each in found), count)}")
        print(f"{name + ': a thrown win':36}{_share(sum(each.thrown >= 0 for each in found), count)}")
        pairs = [
            (each.thrown, at) for each, at in zip(found, exact, strict=False) if at is not None and at >= 0
        ]
        if pairs:
            named = sum(one == other for one, other in pairs)
            print(f"{name + ': the last thrown win':36}{_share(named, len(pairs))}")
            print(
                f"{name + ': another move, wrongly':36}{sum(0 <= one != other for one, other in pairs):4}",
                flush=True,
            )
    if exact:
        print(
            f"The exact solver left {exact.count(None)} unsettled, and {exact.count(-1)} had no win to throw."
        )
    return 0


def _share(wins: int, games: int) -> str:
    from glovebox_tools.analysis.intervals import interval

    low, high = interval(wins, games)
    return f"{wins:4} of {games:<4}{wins / games:5.0%} ({low:.0%} to {high:.0%})"
