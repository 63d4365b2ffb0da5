from collections import Counter

import pytest

from glovebox_engine import record
from glovebox_engine.easypass.rules import TILE, EasyPass, cell_name
from glovebox_engine.game import DECK
from glovebox_engine.gearit.notation import name
from glovebox_engine.match import Match
from glovebox_engine.rng import Random

TILES = "b2 e2 c4 d4 b6 h6 c8 f8"


def after(game, move):
    twin = object.__new__(EasyPass)
    twin.__dict__ = {
        key: value[:] if isinstance(value, bytearray | list) else value for key, value in vars(game).items()
    }
    twin.play(move)
    return twin


def perft(game, depth):
    moves = game.legal_moves()
    return len(moves) if depth == 1 else sum(perft(after(game, move), depth - 1) for move in moves)


@pytest.mark.parametrize(
    ("text", "counts"),
    [("", [28, 714, 15_624]), (TILES, [100, 8_975, 736_275]), ("entry own\n" + TILES, [20, 423, 9_463])],
)
def test_perft(text, counts):
    game = record.read("game easypass\n" + text).game
    assert [perft(game, depth) for depth in (1, 2, 3)] == counts


def test_there_are_21000_layouts():
    layouts = [(EasyPass(), -1)]
    for _ in range(8):
        layouts = [
            (after(game, TILE + cell), cell)
            for game, last in layouts
            for cell in game.tile_cells()
            if cell > last
        ]
    assert len(layouts) == 21_000


@pytest.mark.parametrize(
    ("moves", "source", "path"),
    [("", 81, "a1 b1 b2 b3"), ("q1:a1+3", 81, "a1 b1 c1 d1"), ("q1:a1+3 q1:a1+4", 10, "b3 c3 c4 c5")],
)
def test_forced_paths(moves, source, path):
    game = record.read(f"game easypass\n{TILES} {moves}").game
    assert " ".join(map(cell_name, game.path(source))) == path


def test_the_rule_books_race():
    state = record.state(record.read("game gearit\ng3 g2 QS 7H KC g3 g4 2C 9D JH 5S").game)
    assert (state["leader"], state["line"], state["position"]) == (2, [1, 2], [6, 7])


def deal(seed, gear=1):
    match = Match("gearit", {}, seed)
    while not match.game.winner:
        match.play(match.next_card() if match.game.to_move == DECK else gear)
    return [name(card) for card in match.game.track[: match.game.drawn]]


def test_a_seed_deals_the_deck_that_saves_rely_on():
    assert " ".join(deal(2026)[:8]) == "5S 8S 7S 4S JH 9D 9H AC"


def test_gears_do_not_change_the_deck():
    fast = deal(7, gear=3)
    assert fast == deal(7)[: len(fast)]


def test_neighbouring_seeds_deal_unrelated_cards():
    """Chi-square over pairs of first cards from seeds n and n + 1, and over first and second draws."""
    for pair in (lambda n: (Random(2 * n), Random(2 * n + 1)), lambda n: (Random(n, 0), Random(n, 1))):
        counts = Counter(tuple(random.below(10) for random in pair(n)) for n in range(10_000))
        assert len(counts) == 100
        assert sum((count - 100) ** 2 / 100 for count in counts.values()) < 150  # 99 degrees; p = 0.001
