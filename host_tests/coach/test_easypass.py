"""Everything that EasyPass's coach says, checked by the plain rules."""

import re
from collections import Counter

import pytest

from easypass_opponent.positions import before_end, game_moves, plies_left, sparse
from glovebox_engine import catalog
from glovebox_engine.coach import NO_MOVE, finish
from glovebox_engine.easypass import advice, counting, proofs
from glovebox_engine.easypass.opponent import PACES
from glovebox_engine.easypass.rules import RED, TILES
from glovebox_engine.edition import assumed
from glovebox_engine.hindsight import MOST, Hindsight
from glovebox_engine.match import Match
from glovebox_engine.opponent import CHAMPION
from glovebox_firmware.draw.oled import wrap
from glovebox_tools.analysis.solvers.compiled import fast_driver, speed_up
from glovebox_tools.analysis.solvers.prover import after, identity
from glovebox_tools.files import read_table


@pytest.fixture(scope="module")
def coach():
    found = catalog.about("easypass").coach(read_table, assumed("micropython"))
    speed_up(found.proofs.solver)
    return found


def scores(game, move):
    return after(game, move).score != game.score


def offers(game, move):
    """Whether a move leaves a red to take."""
    position = after(game, move)
    return any(scores(position, reply) for reply in position.legal_moves())


def safe(game):
    return [move for move in game.legal_moves() if scores(game, move) or not offers(game, move)]


def number(text):
    return int(re.search(r"\d+", text)[0])


AT_SIGHT = {
    "Wins the game": lambda game, move: after(game, move).winner == game.to_move,
    "Too early to matter": lambda game, move: not any(car & RED for car in after(game, move).cars),
    "Scores a red": scores,
    "Every move gives a red": lambda game, move: not safe(game),
    "Gives up a red": offers,
    "Trades reds": lambda game, move: any(
        scores(position := after(game, move), reply) and offers(position, reply)
        for reply in after(game, move).legal_moves()
    ),
    "They must offer a red": lambda game, move: not offers(game, move) and not safe(after(game, move)),
    "All others give a red": lambda game, move: safe(game) == [move],
    "Gives no red away": lambda game, move: not offers(game, move),
}


def test_each_kind_of_reason_is_given_and_true():
    seen = Counter()
    for seed in range(14):
        for plies in (1, 2, 3, 5, 8, 13, 21, 30, 45, 90, 999):
            game = before_end(seed, ("any", "own")[seed % 2], plies)
            moves, untouched = game.legal_moves(), identity(game)
            for move in moves if len(moves) < 12 else moves[seed % 5 :: len(moves) // 3]:
                reason = finish(advice.reason(game, move))
                seen[re.sub(r"\d+", "N", reason)] += 1
                assert len(reason) <= 25
                assert AT_SIGHT[reason](game, move), reason
            assert identity(game) == untouched
    assert set(seen) == set(AT_SIGHT)


def test_it_is_not_too_early_once_a_red_is_next_in_its_queue():
    game = before_end(0, "any", 999)
    game.queues[4] = 1
    assert finish(advice.reason(game, game.legal_moves()[0])) == "No red is on the road"


def test_the_search_keeps_the_opponents_pace():
    assert PACES["micropython"] == (proofs.PACES["micropython"], *proofs.SIZES)
    assert PACES["circuitpython"][0] == proofs.PACES["circuitpython"]


def test_a_reason_that_counts_moves_is_borne_out_by_brute_force():
    driver, seen = fast_driver(), set()
    for seed in range(16):
        game = sparse(seed, "any", waiting=0)
        move = driver.choose(game, CHAMPION)
        reason, plies = finish(advice.reason(game, move, driver.proven)), plies_left(after(game, move), {})
        if " in " in reason:
            seen.add(reason.split()[0])
            assert plies // 2 + 1 <= number(reason) and plies % 2 == reason.startswith("They can win")
    assert seen == {"Wins", "They"}


def test_endings_are_judged_and_played_out_as_brute_force_has_them(coach):
    seen = Counter()
    for seed in range(16):
        game, known = sparse(seed, "any", waiting=0), {}
        for move in game.legal_moves():
            left = plies_left(after(game, move), known)  # even if the move wins
            verdict = finish(coach.judge(game, move))
            if verdict.reason.startswith("Wins in"):
                assert left % 2 == 0 and left // 2 + 1 <= number(verdict.reason)
            if not verdict.proved:
                continue
            assert (verdict.better != NO_MOVE) == (left % 2 == plies_left(game, known) % 2 == 1)
            seen[re.sub(r"\d+", "N", verdict.reason)] += 1
            if verdict.better != NO_MOVE:
                assert plies_left(after(game, verdict.better), known) % 2 == 0
                assert left // 2 + 1 <= number(verdict.reason)
            end, line = game.copy(), [found for found in coach.line(game, move) if found != NO_MOVE]
            for found in line:
                end.play(found)
            assert end.winner == (3 - game.to_move if left % 2 else game.to_move)
            assert left > 4 or len(line) == left + 1
    assert set(seen) >= {"Wins in N", "Lets them win in N", "Every move loses"}


def test_the_guard_warns_of_a_red_given_away_just_when_that_can_be_helped():
    warned = set()
    for seed in range(6):
        for plies in range(1, 40, 3):
            game = before_end(seed, "any", plies)
            quiet = [move for move in game.legal_moves() if not offers(game, move)]
            for move in game.legal_moves():
                warning = advice.warning(game, move, read_table)
                warned.add(warning)
                if move in quiet:
                    assert not warning or any(scores(game, other) for other in game.legal_moves())
                elif quiet and not scores(game, move):
                    position = after(game, move)
                    taken = next(reply for reply in position.legal_moves() if scores(position, reply))
                    assert warning or offers(position, taken)  # a trade is no gift
                if warning:
                    assert len(game.legal_moves()) > 1
    assert warned == {"", "That gives away a red", "That lets them win", "You can win right now"} | warned & {
        "That leaves a red behind"
    }


@pytest.mark.parametrize(("seed", "simple"), [(0, False), (1, False), (2, False), (0, True), (1, True)])
def test_hindsight_names_a_few_mistakes_and_accepts_its_own_better_moves(coach, seed, simple):
    coach = catalog.about("easypass").coach(read_table, assumed("circuitpython")) if simple else coach
    match = Match("easypass", moves=game_moves(seed, "any"))
    found = Hindsight(coach, match)
    progress = [found.percent for _ in found.search()]
    assert progress == sorted(progress) and found.percent == 100 and not found.remarks()
    assert 0 < len(found.mistakes) <= MOST
    assert any(match.movers[at] != match.game.winner for at, _ in found.mistakes)
    for at, verdict in found.mistakes:
        game = match.position(at)
        assert at >= TILES and verdict.better in game.legal_moves()
        assert finish(coach.retry(game, verdict.better, verdict)).better == NO_MOVE
        assert finish(coach.retry(game, match.moves[at], verdict)).better != NO_MOVE or verdict.goal


@pytest.mark.parametrize("counts", [[4] * 12, [44] * 12, [44, 44] + [4] * 5])
def test_a_row_of_safe_moves_fits_a_line_beside_the_widest_name(counts):
    assert len(wrap("WWWWWWWW\t" + counting._latest(counts))) == 1
