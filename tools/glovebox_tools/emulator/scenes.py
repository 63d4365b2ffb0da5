"""The positions that are tried and measured: the worst that each screen has to draw or hold."""

import itertools

from glovebox_engine.game import DECK
from glovebox_engine.match import Match
from glovebox_engine.rng import Random


def crawl(length: int, seed: int = 0) -> Match:
    """EasyPass with every move one space long, entering when it can: a crowded board and a long game."""
    match, random = Match("easypass", seed=seed), Random(seed)
    while len(match.moves) < length:
        legal = match.game.legal_moves()
        if len(match.moves) >= 8:
            legal = [move for move in legal if move & 3 == 0]
            legal = [move for move in legal if move >> 2 >= 81] or legal
        match.play(legal[random.below(len(legal))])
    return match


def wander(length: int, seed: int) -> Match:
    """EasyPass played at random, for this many moves or to just before its end."""
    match, random = Match("easypass", seed=seed), Random(seed)
    while len(match.moves) < length and not match.game.winner:
        legal = match.game.legal_moves()
        match.play(legal[random.below(len(legal))])
    if match.game.winner:
        match.rewind(len(match.moves) - 4)
    return match


def race(gear: int, turns: int, seed: int, laps: int = 1) -> Match:
    """Both cars in one gear, for this many turns or to the end."""
    match = Match("gearit", {"laps": str(laps)}, seed)
    for _ in range(2 * turns):
        if not match.game.winner:
            match.play(gear)
        while match.game.to_move == DECK:
            match.play(match.next_card())
    return match


def long_row(spins: bool) -> Match:
    """Six cards on show, in a race where one more turn in sixth gear ends in a spin, or does not."""
    seed = next(
        seed
        for seed in itertools.count()
        if not race(6, 2, seed).game.winner and bool(race(6, 3, seed).game.winner) == spins
    )
    return race(6, 2, seed)
