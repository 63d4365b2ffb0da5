"""What a playtest's games come to, with 95% intervals. These are also the fields of its JSON."""

import math
import statistics
from collections import Counter
from dataclasses import dataclass

from glovebox_engine import catalog
from glovebox_tools.analysis.intervals import Z_95, interval
from glovebox_tools.designing.sitting import Played, Table

SECONDS_A_CHOICE, SECONDS_OTHERWISE = 6, 1.5
_TELLING = 10  # times that chance would have chosen a move, for its being passed over to mean something
_SELDOM = 20  # times less often than by chance


@dataclass
class Figure:
    value: float
    low: float
    high: float

    def differs_from(self, other: "Figure") -> bool:
        """By more than chance would, 95 times in 100."""
        return abs(self.value - other.value) > math.hypot(self.high - self.low, other.high - other.low) / 2


@dataclass
class Games:
    """Between two players of one strength."""

    count: int
    first_wins: Figure
    second_wins: Figure
    draws: Figure
    first_share: Figure | None  # of the games that were won
    moves: Figure  # of the players
    spread: tuple[int, int, int]  # the 10th, 50th and 90th percentiles of that
    lengths: dict[int, int]
    minutes: Figure
    forced: Figure
    endings: dict[str, Figure]


@dataclass
class Column:
    game: str
    options: dict[str, str]
    label: str
    opponent: str  # "general", or the game's "own"
    even: Games
    at_random: Games
    stronger_wins: Figure
    weaker_wins: Figure
    seldom_chosen: list[str]
    always_chosen: list[str]
    idle_options: list[str]


def column(
    table: Table, loose: list[Played], even: list[Played], uneven: list[Played], idle: list[str]
) -> Column:
    name = catalog.about(table.name).notation().name
    chosen, expected, offered = Counter[int](), Counter[int](), Counter[int]()
    for game in even:
        chosen.update(game.chosen)
        expected.update(game.expected)
        offered.update(game.offered)
    moves = sorted(offered)
    return Column(
        table.name,
        catalog.new_game(table.name, table.options).options,
        " ".join([table.name, *map("=".join, table.options.items())]),
        "general" if table.study else "own",
        _games(even),
        _games(loose),
        _share(sum(game.winner == game.seat for game in uneven), len(uneven)),
        _share(sum(game.winner == 3 - game.seat for game in uneven), len(uneven)),
        [name(move) for move in moves if expected[move] >= max(_TELLING, _SELDOM * chosen[move])],
        [name(move) for move in moves if chosen[move] == offered[move] >= expected[move] + _TELLING],
        idle,
    )


def _games(played: list[Played]) -> Games:
    count, winners = len(played), Counter(game.winner for game in played)
    lengths = [game.choices + game.forced for game in played]
    ordered, won = sorted(lengths), count - winners[0]
    seconds = [
        game.choices * (SECONDS_A_CHOICE - SECONDS_OTHERWISE) + len(game.moves) * SECONDS_OTHERWISE
        for game in played
    ]
    endings = Counter(game.ending for game in played).most_common()
    return Games(
        count,
        first_wins=_share(winners[1], count),
        second_wins=_share(winners[2], count),
        draws=_share(winners[0], count),
        first_share=_share(winners[1], won) if won else None,
        moves=_mean(lengths),
        spread=(ordered[count // 10], ordered[count // 2], ordered[count * 9 // 10]),
        lengths=dict(Counter(ordered)),
        minutes=_mean([each / 60 for each in seconds]),
        forced=_mean([game.forced / (length or 1) for game, length in zip(played, lengths, strict=True)]),
        endings={ending: _share(times, count) for ending, times in endings},
    )


def _share(times: int, count: int) -> Figure:
    return _rounded(times / count, *interval(times, count))


def _mean(values: list[float] | list[int]) -> Figure:
    mean, error = statistics.fmean(values), Z_95 * statistics.stdev(values) / math.sqrt(len(values))
    return _rounded(mean, max(0, mean - error), mean + error)


def _rounded(*numbers: float) -> Figure:
    return Figure(*(round(number, 4) for number in numbers))
