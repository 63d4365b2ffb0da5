"""Shares a playtest's games among the cores. Each has its own seed, so any number of cores agree."""

import multiprocessing
import os
from collections.abc import Sequence
from typing import NamedTuple

from tqdm import tqdm

from glovebox_engine import catalog
from glovebox_engine.opponent import LADDER, ROOKIE
from glovebox_tools import games
from glovebox_tools.designing import figures, sitting
from glovebox_tools.designing.checks import Checker
from glovebox_tools.designing.sitting import RANDOM, Order, Played, Table

AT_RANDOM = 10  # times as many games are played at random, as they are quick
_BATCH = 10


class Plan(NamedTuple):
    level: int
    games: int
    seed: int
    longest: int

    @property
    def rival(self) -> int:
        """The weaker player."""
        return RANDOM if LADDER.index(self.level) <= LADDER.index(ROOKIE) else ROOKIE


def playtest(tables: Sequence[Table], plan: Plan, cores: int | None = None) -> list[figures.Column]:
    """Raises sitting.Fault if a game's rules fail."""
    folders = [folder for name in catalog.NAMES if (folder := games.folder_of(name))]
    os.environ.setdefault("OMP_NUM_THREADS", "1")  # the workers have a core each
    pool = multiprocessing.get_context("spawn").Pool(cores, sitting.begin, (folders, sitting.PATIENCE_S))
    bar = tqdm(
        total=3 * plan.games * len(tables),
        bar_format="Playing {percentage:3.0f}%|{bar}| {remaining}",
        leave=False,
        disable=None,
    )

    def sit(table: Table, levels: tuple[int, int], times: int = 1) -> list[Played]:
        numbers, size = range(plan.games * times), _BATCH * times
        orders = [
            Order(table, levels, numbers[at : at + size], plan.seed, plan.longest) for at in numbers[::size]
        ]
        found: list[Played] = []
        for batch in pool.imap(sitting.play, orders):
            found += batch
            bar.update(len(batch) // times)
        return found

    with pool, bar:
        # These come first, so that a fault is met where it can be given a record.
        at_random = [sit(table, (RANDOM, RANDOM), AT_RANDOM) for table in tables]
        for folder in folders:
            if any(table.name == folder.name for table in tables):
                Checker(folder).play()
        columns = []
        for table, loose in zip(pool.map(sitting.studied, tables), at_random, strict=True):
            even, uneven = sit(table, (plan.level, plan.level)), sit(table, (plan.level, plan.rival))
            idle = pool.apply(sitting.idle_options, ((table, [game.moves for game in even + loose]),))
            columns.append(figures.column(table, loose, even, uneven, idle))
        return columns
