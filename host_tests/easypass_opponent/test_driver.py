"""The levels, as the app meets them."""

import subprocess
from itertools import product

import pytest

from app.player import DATA
from easypass_opponent.positions import (
    ENTRIES,
    before_end,
    game_moves,
    gives_a_red,
    plies_left,
    replay,
    sparse,
)
from glovebox_engine import record
from glovebox_engine.easypass import GLANCING_RUNGS, glance
from glovebox_engine.easypass.exchanges import scoring_move
from glovebox_engine.easypass.notation import name
from glovebox_engine.easypass.opponent import PACES, Driver
from glovebox_engine.easypass.rules import TILES, EasyPass, spaces_of
from glovebox_engine.easypass.solver import Solver
from glovebox_engine.opponent import CHAMPION, CLUB, LADDER, ROOKIE
from glovebox_engine.rng import Random
from glovebox_tools.analysis.solvers.compiled import fast_driver, speed_up
from glovebox_tools.analysis.solvers.estimate import CHANCES, estimate
from glovebox_tools.analysis.solvers.prover import Prover, after, identity
from glovebox_tools.chip.strip import RUNTIMES

LEVELS = (LADDER[0], ROOKIE, CLUB, CHAMPION)
# (seed, entry, moves before the end): an opening, searches that run out of work, and proofs.
VARIED = [(0, "any", 90), (1, "any", 30), (2, "own", 24), (3, "any", 14), (4, "own", 9), (5, "any", 4)]

ON_MICROPYTHON = """
from glovebox_engine.easypass import kernel
from glovebox_engine.easypass.opponent import PACES, Driver
from glovebox_engine.easypass.rules import EasyPass
try:
    kernel.search(*[[]] * 13, 0)
except TypeError:  # viper takes only buffers; bytecode would raise IndexError
    pass
for runtime, level, entry, moves in %r:
    game, driver = EasyPass({"entry": entry}), Driver(None, runtime)
    for move in moves:
        game.play(move)
    print(driver.choose(game, level, 7), driver.score, driver.proven, driver.positions)
"""


def opinion(driver, game, level=CHAMPION):
    return driver.choose(game, level, 7), driver.score, driver.proven, driver.positions


@pytest.mark.parametrize(("entry", "blues"), [("any", "4"), ("own", "2"), ("any", "1"), ("own", "0")])
@pytest.mark.parametrize("runtime", RUNTIMES)
def test_the_levels_in_turn_play_a_whole_legal_game_and_leave_the_position_alone(runtime, entry, blues):
    game, driver = EasyPass({"entry": entry, "blues": blues}), fast_driver(runtime)
    for seed in range(400):
        before, level = identity(game), LADDER[seed % len(LADDER)]
        move = driver.choose(game, level, seed)
        assert identity(game) == before
        game.play(move)
        if game.winner:
            break
    with pytest.raises(ValueError, match="the game is over"):
        driver.begin(game, level, 0)


@pytest.mark.parametrize("entry", ENTRIES)
def test_the_champion_wins_quickest_and_loses_slowest_in_small_endings(entry):
    driver, signs = fast_driver(), set()
    for seed in range(10, 18):
        game, known = sparse(seed, entry, 3, 0), {}
        while not game.winner:
            plies = plies_left(game, known)
            game = after(game, driver.choose(game, CHAMPION, seed))
            sign = 1 if plies % 2 else -1
            assert driver.score == 3 * sign
            assert driver.proven * sign >= (plies + 1) // 2
            assert plies_left(game, known) % 2 != plies % 2
            if plies <= 14:  # beyond that, the work may run out before the count is exact
                assert driver.proven * sign == (plies + 1) // 2
                assert plies_left(game, known) == plies - 1
            signs.add(sign)
    assert signs == {1, -1}


@pytest.mark.parametrize("runtime", RUNTIMES)
def test_a_win_in_two_is_taken_with_only_one_red_scored(runtime):
    game = record.read((DATA / "faults/missed-win-in-two.txt").read_text()).game
    driver = fast_driver(runtime)
    assert {name(driver.choose(game, CHAMPION, seed)) for seed in range(8)} <= {"g5+2", "h7+1"}
    assert driver.proven == 2


def test_even_the_least_search_misses_no_win_in_two_and_walks_into_no_loss_in_two():
    driver, level, wins, traps = fast_driver("circuitpython"), LADDER[GLANCING_RUNGS], 0, 0
    for seed in range(24):
        for plies in (3, 4, 6):
            game, prover = before_end(seed, ENTRIES[seed % 2], plies, "0124"[seed // 2 % 4]), Prover()
            move = driver.choose(game, level, seed)
            if winning := prover.winning_moves(game, 2):
                wins += 1
                assert move in winning
            elif safe := [other for other in game.legal_moves() if not prover.wins(after(game, other), 2)]:
                traps += len(safe) < len(game.legal_moves())
                assert move in safe
    assert wins > 5 and traps > 5


@pytest.mark.parametrize("blues", "04")
def test_a_proved_win_stays_proved_and_is_won(blues):
    driver, random, proved = fast_driver("circuitpython"), Random(1), 0
    for seed in range(12):
        game, left = before_end(seed, "any", 22, blues), None
        while not game.is_over:
            game.play(driver.choose(game, CHAMPION, seed))
            assert left is None or driver.proven > 0
            if driver.proven > 0:
                left = driver.proven
            if not game.is_over:
                moves = game.legal_moves()
                game.play(moves[random.below(len(moves))])
                assert not (left and game.is_over)
        proved += left is not None
    assert proved > 6


@pytest.mark.parametrize("runtime", PACES)
def test_each_rung_searches_more_than_the_one_below_and_the_lowest_not_at_all(runtime):
    game, driver = replay(game_moves(0, "any", "1")[: TILES + 14], "any", "1"), fast_driver(runtime)
    driver.solver = speed_up(Solver(256, 4000))  # deep enough that only the budget stops it
    positions = [opinion(driver, game, level)[-1] for level in LADDER]
    searching = positions[GLANCING_RUNGS:]
    assert sum(positions) == sum(searching) and searching == sorted(set(searching))


@pytest.mark.parametrize("slice_ms", (1, 50))
def test_the_choice_does_not_depend_on_the_slices(monkeypatch, slice_ms):
    cases, driver = (
        [(before_end(*case), level) for case in VARIED for level in (CLUB, CHAMPION)],
        fast_driver(),
    )
    usual = [opinion(driver, *case) for case in cases]
    monkeypatch.setattr(glance, "_SLICE_MS", slice_ms)
    monkeypatch.setattr(type(driver), "choose", Driver.choose)
    assert [opinion(driver, *case) for case in cases] == usual


def test_the_choice_does_not_depend_on_earlier_thinks_finished_or_not():
    games, used = [before_end(*case) for case in VARIED], fast_driver()
    for steps, game in enumerate(games):
        expected = opinion(fast_driver(), game)
        for other in (*games, game):
            used.begin(other, CHAMPION, 1)
            for _ in range(1 + 3 * steps):
                used.step()
        assert opinion(used, game) == expected
        used.begin(games[steps - 1], CHAMPION, 1)
        for _ in range(1 + steps):  # some of these stop part way through surveying another layout
            used.step()
        assert opinion(used, game) == expected


def test_cpython_numba_and_viper_choose_alike(micropython, chip_tree):
    cases = [
        (runtime, level, entry, list(game_moves(seed, entry)[:-plies]))
        for seed, entry, plies in VARIED
        for runtime, level in (("micropython", CHAMPION), ("micropython", CLUB), ("circuitpython", CHAMPION))
    ]
    said = subprocess.run(
        [micropython, "-c", ON_MICROPYTHON % (cases,)],
        cwd=chip_tree,
        capture_output=True,
        text=True,
        check=False,
    )
    assert said.returncode == 0, said.stdout + said.stderr
    viper = [tuple(map(int, line.split())) for line in said.stdout.splitlines()]
    for make in (lambda runtime: Driver(None, runtime), fast_driver):
        assert [
            opinion(make(run), replay(moves, entry), level) for run, level, entry, moves in cases
        ] == viper
    assert max(positions for *_, positions in viper) > 30_000
    assert {proven > 0 for _, _, proven, _ in viper} == {True, False}


@pytest.mark.parametrize("level", LEVELS)
def test_a_seed_varies_the_tiles_and_the_driving(level):
    driver = fast_driver()
    for game in (EasyPass(), replay(game_moves(0, "any")[:TILES], "any")):
        choices = [driver.choose(game, level, seed) for seed in range(12)]
        assert len(set(choices)) >= 3
        assert choices == [driver.choose(game, level, seed) for seed in range(12)]


def test_a_rookie_takes_reds_and_sometimes_overlooks_a_gift_that_club_does_not():
    driver, gifts, risky, offers = fast_driver(), {ROOKIE: 0, CLUB: 0}, 0, 0
    for seed in range(6):
        for plies in range(20, 60, 2):
            game = before_end(seed, "any", plies)
            unsafe = [gives_a_red(game, move) for move in game.legal_moves()]
            if scoring_move(game) >= 0:
                offers += 1
                assert after(game, driver.choose(game, ROOKIE, plies)).score != game.score
            elif any(unsafe) and not all(unsafe) and game.score == [0, 0]:
                risky += 3
                for level, n in product(gifts, range(3)):
                    then = after(game, driver.choose(game, level, n + plies))
                    taken = scoring_move(then)
                    gifts[level] += taken >= 0 and scoring_move(after(then, taken)) < 0  # and no trade
    assert offers
    assert gifts[CLUB] == 0 < gifts[ROOKIE] < risky / 3


def test_a_rookies_mistakes_are_short_sight_and_every_level_takes_a_win():
    driver, overlooked = fast_driver(), set()
    for seed in range(8):
        last = before_end(seed, "any", 1)
        assert all(after(last, driver.choose(last, level, seed)).winner for level in LADDER)
        for plies in range(10, 70):
            game = before_end(seed, "any", plies)
            if scoring_move(game) < 0 and not all(gives_a_red(game, move) for move in game.legal_moves()):
                reply = scoring_move(after(game, driver.choose(game, ROOKIE, plies)))
                overlooked |= {spaces_of(reply)} if reply >= 0 else set()
    assert overlooked == {3, 4}


def test_an_estimate_is_for_player_1_and_certain_only_when_proved():
    assert estimate(EasyPass())[::2] == (0.5, False)
    finished = replay(game_moves(0, "any"), "any")
    assert estimate(finished) == (float(finished.winner == 1), -1, True)
    for seed in range(10, 14):
        game = sparse(seed, "any", 3, 0)
        winner = game.to_move if plies_left(game, {}) % 2 else 3 - game.to_move
        assert estimate(game)[::2] == (float(winner == 1), True)
    for score, chance in (([1, 0], CHANCES[1]), ([0, 1], 1 - CHANCES[1])):
        for plies in (100, 101):
            game = before_end(0, "any", plies)
            game.score[:] = score
            assert estimate(game)[::2] == (chance, False)
    assert list(CHANCES) == sorted(set(CHANCES))
