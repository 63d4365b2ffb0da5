"""Seeded GearIt positions under every option, and plain-rules arithmetic to hold the fast code to."""

import copy
import itertools
import random
from fractions import Fraction

from glovebox_engine.game import DECK
from glovebox_engine.gearit.rules import REAL, GearIt

RULE_SETS = [
    {"edition": edition, "gearbox": gearbox, "overtake": overtake, "spin": spin}
    for edition, gearbox, overtake, spin in itertools.product(
        "21", ("free", "straights", "sequential"), ("gear", "distance"), ("late", "instant")
    )
]


def name(options):
    return "-".join(options.values())


def after(game, move):
    child = copy.copy(game)
    for field, value in vars(game).items():
        if isinstance(value, list | bytearray):
            setattr(child, field, value[:])
    child.apply(move)
    return child


def shifts(options, seed):
    """Every position of one random game in which a gear is due."""
    rng = random.Random(seed)
    game = GearIt({"deck": "real", **options})
    top = rng.choice((2, 4, 6))
    while not game.winner:
        if game.to_move == DECK:
            move = REAL + rng.choices(range(4), game.left)[0]
        else:
            yield game
            move = rng.choice([gear for gear in game.legal_moves() if gear <= top] or game.legal_moves())
        game = after(game, move)


def sample(options, count, keep=lambda game: True):
    games = (game for seed in itertools.count() for game in list(shifts(options, seed))[seed % 5 :: 5])
    return list(itertools.islice(filter(keep, games), count))


def expected(game, value):
    """The mean of `value` over every way in which the cards now due can fall."""
    if game.to_move != DECK:
        return value(game)
    return sum(
        Fraction(left, sum(game.left)) * expected(after(game, REAL + kind), value)
        for kind, left in enumerate(game.left)
        if left
    )
