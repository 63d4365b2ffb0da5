"""How near GearIt's coach comes to the exact solver, in races between the computer's levels."""

from typing import NamedTuple

import numpy as np

from glovebox_engine import catalog
from glovebox_engine.coach import NO_MOVE, finish
from glovebox_engine.edition import assumed
from glovebox_engine.game import DECK
from glovebox_engine.gearit.rules import GearIt
from glovebox_engine.hindsight import Hindsight
from glovebox_engine.match import Match
from glovebox_engine.opponent import LADDER, thinking_seed
from glovebox_tools.analysis.gearit import exact_chances
from glovebox_tools.analysis.review import positions
from glovebox_tools.files import read_table

SLIGHT, LARGE = 1, 10  # costs, in percentage points


class Accuracy(NamedTuple):
    gears: int  # judged: every legal one in every position
    cost_error: float  # the mean, in percentage points
    true_mistakes: float  # the share of those called mistakes that cost SLIGHT or more
    found_mistakes: float  # the share of those that cost LARGE or more that were called mistakes
    luck_error: float  # the mean for a race, in percentage points
    wrong_luck: int  # races in which the cards were said to favour the wrong player


def race(options: dict[str, str], seed: int) -> Match:
    match, racer = Match(GearIt.NAME, options, seed), catalog.opponent(GearIt.NAME, read_table, "micropython")
    while not match.game.is_over:
        mover = match.game.to_move
        if mover == DECK:
            match.play(match.next_card())
        else:
            level = LADDER[seed * mover % len(LADDER)]
            match.play(racer.choose(match.game, level, thinking_seed(seed, len(match.moves))))
    return match


def measure(options: dict[str, str], races: int) -> Accuracy:
    coach = catalog.about(GearIt.NAME).coach(read_table, assumed("micropython"))
    matches = [race(options, seed) for seed in range(races)]
    choices = [
        (seed, game, move)
        for seed, match in enumerate(matches)
        for game, move in zip(positions(GearIt, match), match.moves, strict=False)
        if game.to_move != DECK
    ]
    exact = exact_chances([game for _, game, _ in choices])
    luck = np.array([100 * ((match.game.winner == 1) - max(exact[0].values())) for match in matches])
    rows = []
    for (seed, game, move), chances in zip(choices, exact, strict=True):
        costs = {gear: 100 * (max(chances.values()) - chance) for gear, chance in chances.items()}
        luck[seed] += costs[move] if game.to_move == 1 else -costs[move]
        for gear, cost in costs.items():
            verdict = finish(coach.judge(game, gear))
            rows.append((cost, verdict.cost, verdict.better != NO_MOVE))
    true, said, named = np.transpose(rows)
    hindsights = [Hindsight(coach, match) for match in matches]
    for hindsight in hindsights:
        list(hindsight.search())
    return Accuracy(
        len(rows),
        np.abs(true - said).mean(),
        (true[named > 0] >= SLIGHT).mean(),
        named[true >= LARGE].mean(),
        np.abs(luck - [hindsight.luck or 0 for hindsight in hindsights]).mean(),
        sum(found.favoured == (2 if truth > 0 else 1) for found, truth in zip(hindsights, luck, strict=True)),
    )
